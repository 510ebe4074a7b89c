"""Recurrences, far terms, growth, and ranges over a length."""

from commands import CASES, statesum
from settings import size
from table import report

POWER_GRID = CASES / "classics" / "power_grid.py"


def run() -> None:
    m, wide, terms = size((14, 26, 1000), (4, 6, 10))
    report(f"power grid, m={m}: the recurrence", statesum("recurrence", POWER_GRID, f"m={m} --in n"))
    report("the same, n=10**18, modular", statesum("count", POWER_GRID, f"m={m} n=10**18 --mod 1000000007"))
    report(f"m={wide}: growth", statesum("growth", POWER_GRID, f"m={wide} --in n"))
    report(f"m=8: {terms} exact terms", statesum("count", POWER_GRID, f"m=8 n=1..{terms}"))
