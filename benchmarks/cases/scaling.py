"""How time and memory grow at ten times the length."""

from commands import CASES, MERSENNE
from growth import grow
from settings import size

CLASSICS = CASES / "classics"


def run() -> None:
    for arithmetic in (MERSENNE, "--float"):
        grow("prob", CLASSICS / "power_grid.py", f"m={size(22, 4)} n={{}}", size(200, 10), arithmetic)
        grow("prob", CLASSICS / "knight.py", f"n={size(100, 5)} k={{}}", size(1000, 10), arithmetic)
