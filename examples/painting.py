# Paint a grid so that neighbors differ. Answers: LeetCode 1931 and 1411, a row-by-row count.
from statesum import grid


def painting(m=5, n=5, colors=3):
    wall = grid(m, n, colors)
    return all(a != b for a, b in wall.pairs())
