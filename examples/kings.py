# Kings on an n by n board, any number of them, none attacking another (OEIS A063443).
from statesum import KING, grid, require


def kings(n=8):
    board = grid(n, n)
    require(not any(a and b for a, b in board.pairs(KING)))
    return sum(board.cells())
