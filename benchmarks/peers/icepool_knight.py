"""The chance that a knight from the middle stays on the board, with Icepool. Takes the side and the moves."""

import sys
from functools import cache
from typing import Any

from icepool import Die

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
OFF = -1  # squares are plain integers, which hash and sort faster than pairs

side, moves = map(int, sys.argv[1:])


@cache
def jump(square: int) -> Any:
    if square == OFF:
        return OFF
    row, col = divmod(square, side)
    targets = [(row + down, col + right) for down, right in JUMPS]
    return Die([r * side + c if 0 <= r < side and 0 <= c < side else OFF for r, c in targets])


start = Die([side // 2 * side + side // 2])
print(1 - start.map(jump, repeat=moves, star=False).probability(OFF))
