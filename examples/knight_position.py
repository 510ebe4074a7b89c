# Where the knight stands after k random moves, if it is still on the board.
from random import choice

MOVES = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def knight_position(n=3, k=1, row=0, col=0):
    for _ in range(k):
        drow, dcol = choice(MOVES)
        row += drow
        col += dcol
        if not (0 <= row < n and 0 <= col < n):
            return None
    return row, col
