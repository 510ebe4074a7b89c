# No two neighboring bulbs are on. Answers: QuantGuide "Power Grid", OEIS A006506, a row-by-row count.
from statesum import grid


def power_grid(m=3, n=3, p=1 / 2):
    bulbs = grid(m, n, [0, 1], weights=[1 - p, p])
    return not any(a and b for a, b in bulbs.pairs())
