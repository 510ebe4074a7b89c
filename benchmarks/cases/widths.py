"""What a state costs as the frontier of the hard squares outgrows each cache. It needs 12 GB."""

from commands import CASES, MERSENNE, statesum
from measure import Run, run_once
from settings import size
from table import note, print_row


def legal_rows(width: int) -> int:
    shorter, count = 1, 2
    for _ in range(width - 1):
        shorter, count = count, count + shorter
    return count


def run() -> None:
    for side in size((30, 34, 38, 42), (6, 8)):
        result = run_once(statesum("count", CASES / "classics" / "power_grid.py", f"m=n={side} {MERSENNE}"))
        print_row(f"hard squares, {side} x {side}", result)
        if isinstance(result, Run):
            # The first row only lists the states, and the sweep stops one row past the middle.
            steps = legal_rows(side) * side * (side // 2)
            note(f"{result.seconds / steps * 1e9:.3f} ns for a state and a cell")
