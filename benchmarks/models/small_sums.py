# A rule on three values that is neither hard squares nor a coloring.
from statesum import grid


def small_sums(n=14):
    return all(a + b <= 2 for a, b in grid(n, n, 3).pairs())
