"""Two threads against one."""

from pathlib import Path

from commands import CASES, MERSENNE, MODELS, statesum
from settings import size
from table import compare


def two_threads(title: str, question: str, model: Path, arguments: str, target: float) -> None:
    together, alone = (statesum(question, model, arguments, threads) for threads in (2, 1))
    compare(title, together, "one thread", alone, target, tolerance=1e-8 if "--float" in arguments else 0)


def sweeps() -> None:
    power_grid = CASES / "classics" / "power_grid.py"
    for side, target in [(size(30, 6), 1.6), (size(34, 8), 1.7), (size(38, 9), 1.7)]:
        two_threads(f"hard squares, {side} x {side}", "count", power_grid, f"m=n={side} {MERSENNE}", target)


def chains() -> None:
    """Each of the ways to solve a chain is here: a clock, an elimination, and one pass without cycles."""
    for side, moves, arithmetic in [(100, 1000, "--exact"), (320, 3000, MERSENNE), (600, 10_000, "--float")]:
        n, k = size((side, moves), (8, 5))
        title = f"knight, {n} x {n}, {k} moves, {arithmetic.split()[0]}"
        arguments = f"n={n} k={k} row={n // 2} col={n // 2} {arithmetic}"
        two_threads(title, "prob", CASES / "classics" / "knight.py", arguments, 1.4)

    for side, arithmetic in [(size(320, 6), MERSENNE), (size(500, 8), "--float")]:
        title = f"leave the square, side {side}, {arithmetic.split()[0]}"
        two_threads(title, "mean", CASES / "loops" / "leave_the_square.py", f"side={side} {arithmetic}", 1.4)

    goal = size(150, 8)
    two_threads(f"a race of three to {goal}, --float", "prob", MODELS / "race.py", f"goal={goal} --float", 1.4)


def run() -> None:
    sweeps()
    chains()
