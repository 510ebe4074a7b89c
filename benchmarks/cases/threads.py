"""Two threads against one."""

from pathlib import Path

from commands import CASES, MERSENNE, MODELS, statesum
from settings import size
from table import compare


def two_threads(title: str, question: str, model: Path, arguments: str, target: float) -> None:
    together, alone = (statesum(question, model, arguments, threads) for threads in (2, 1))
    compare(title, together, "one thread", alone, target, tolerance=1e-8 if "--float" in arguments else 0)


def run() -> None:
    goal = size(150, 8)
    power_grid = CASES / "classics" / "power_grid.py"
    for side, target in [(size(30, 6), 1.6), (size(34, 8), 1.7)]:
        two_threads(f"a sweep: hard squares, {side} x {side}", "count", power_grid, f"m=n={side} {MERSENNE}", target)
    two_threads(f"a chain: a race of three to {goal}", "prob", MODELS / "race.py", f"goal={goal} --float", 1.4)
