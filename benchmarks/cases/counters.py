"""Exact hard squares against Graphillion and Ganak, each at the largest size that it does in a minute."""

from collections.abc import Callable

import settings
from commands import CASES, statesum
from measure import Command, Failure, run_once
from rivals import peer
from table import compare, note
from tuning import fastest


def hard_squares(side: int) -> Command:
    return statesum("count", CASES / "classics" / "power_grid.py", f"m=n={side} --exact")


def largest_side(rival: Callable[[int], Command]) -> int:
    """The last side before the first that the rival does not finish."""
    sides = settings.size(range(8, 64), range(4, 7))
    for side in sides:
        result = run_once(rival(side), min(60, settings.time_limit))
        if isinstance(result, Failure):
            note(f"at {side} x {side}, the peer {result.reason}")
            return side - 1
    return sides[-1]


def against(name: str, rival: Callable[[int], Command]) -> None:
    side = largest_side(rival)
    compare(f"hard squares, {side} x {side}, exact", hard_squares(side), name, rival(side), target=100)


def graphillion(method: str, side: int) -> Command:
    return peer("graphillion", "graphillion_squares.py", f"{method} {side}")


def run() -> None:
    trial = settings.size(16, 4)
    methods = {method: graphillion(method, trial) for method in ("non_supergraphs", "independent_sets")}
    best = fastest(methods, hard_squares(trial))
    against("Graphillion", lambda side: graphillion(best, side))
    note(f"method: {best}")

    against("Ganak", lambda side: peer("pyganak", "ganak_squares.py", str(side)))
