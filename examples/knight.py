# A knight makes k random moves and never leaves the board (LeetCode 688).
from random import choice

MOVES = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


def knight(n=8, k=3, row=0, col=0):
    for _ in range(k):
        drow, dcol = choice(MOVES)
        row += drow
        col += dcol
        if not (0 <= row < n and 0 <= col < n):
            return False
    return True
