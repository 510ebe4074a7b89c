# No two neighboring bulbs are on (OEIS A006506).
from statesum import grid


def power_grid(m=3, n=3, p=1 / 2):
    bulbs = grid(m, n, [0, 1], weights=[1 - p, p])
    return not any(a and b for a, b in bulbs.pairs())
