# Paint a grid so that neighbors differ (LeetCode 1931).
from statesum import grid


def painting(m=5, n=5, colors=3):
    wall = grid(m, n, colors)
    return all(a != b for a, b in wall.pairs())
