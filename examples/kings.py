# Kings on an n by n board, any number of them, none attacking another.
# Answers: OEIS A063443, A193580; the marginals by a separate transfer matrix.
from statesum import KING, grid, require


def kings(n=8):
    board = grid(n, n)
    require(not any(a and b for a, b in board.pairs(KING)))
    return sum(board.cells())
