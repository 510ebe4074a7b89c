"""Chains with cycles."""

from commands import CASES, statesum
from settings import size
from table import report

LOOPS = CASES / "loops"


def run() -> None:
    square = LOOPS / "leave_the_square.py"
    small, large, n = size((60, 500, 5), (6, 10, 3))
    report(f"leave the square, side {small}, exact", statesum("mean", square, f"side={small}"))
    report(f"leave the square, side {large}, bounds", statesum("mean", square, f"side={large} --float"))
    report(f"ant and seeds, {n} x {n}, bounds", statesum("mean", LOOPS / "ant_and_seeds.py", f"n={n} --float"))
