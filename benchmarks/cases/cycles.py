"""Chains with cycles."""

from measure import CASES, report, statesum

LOOPS = CASES / "loops"


def run() -> None:
    square = LOOPS / "leave_the_square.py"
    report("leave the square, side 60, exact", statesum("mean", square, "side=60"))
    report("leave the square, side 500, bounds", statesum("mean", square, "side=500 --float"))
    report("ant and seeds, 5 x 5, bounds", statesum("mean", LOOPS / "ant_and_seeds.py", "n=5 --float"))
