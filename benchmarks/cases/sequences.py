"""Recurrences, far terms, growth, and ranges over a length."""

from measure import CASES, report, statesum

POWER_GRID = CASES / "classics" / "power_grid.py"


def run() -> None:
    report("power grid, m=14: the recurrence", statesum("recurrence", POWER_GRID, "m=14 --in n"))
    report("the same, n=10**18, modular", statesum("count", POWER_GRID, "m=14 n=10**18 --mod 1000000007"))
    report("m=26: growth", statesum("growth", POWER_GRID, "m=26 --in n"))
    report("m=8: a thousand exact terms", statesum("count", POWER_GRID, "m=8 n=1..1000"))
