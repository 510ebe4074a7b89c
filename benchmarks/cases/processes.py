"""Classic processes against hand-written tables in plain doubles and against Icepool, and the time to start."""

from commands import CASES, example, statesum, yardstick
from measure import Command
from rivals import peer
from settings import size
from table import compare, report

CLASSICS = CASES / "classics"


def knight(side: int, moves: int, arithmetic: str) -> Command:
    return statesum("prob", CLASSICS / "knight.py", f"n={side} k={moves} row={side // 2} col={side // 2} {arithmetic}")


def against_tables(title: str, ours: Command, problem: str, target: float | None = None) -> None:
    compare(title, ours, "tables", yardstick("tables", problem), target, tolerance=1e-8)


def run() -> None:
    report("a small model, from start to end", statesum("prob", CLASSICS / "power_grid.py"))

    side, moves = size((25, 100), (8, 10))
    icepool = peer("icepool", "icepool_knight.py", f"{side} {moves}")
    compare(f"knight, {side} x {side}, {moves} moves, exact", knight(side, moves, "--exact"), "Icepool", icepool, 30)

    side, moves = size((300, 1000), (12, 20))
    board = f"{side} {moves}"
    against_tables(f"knight, {side} x {side}, {moves} moves", knight(side, moves, "--float"), f"knight {board}", 1 / 2)
    against_tables("the same as a C++ model, default threads", example("knight", board), f"knight {board}")

    for n, target in [(size(10**5, 100), None), (size(10**6, 1000), 1 / 4)]:
        k, most = n * 9 // 10, n // 2
        new_21 = statesum("prob", CLASSICS / "new_21.py", f"n={n} k={k} max_points={most} --float")
        against_tables(f"New 21, n={n}", new_21, f"new21 {n} {k} {most}", target)
