# Colorings of a scattered tree with no two black neighbors.
from random import choice


def tree(n=1000):
    black = [choice([False, True]) for _ in range(n)]
    return not any(black[v] and black[v * v * 7919 % 1000003 % v] for v in range(1, n))
