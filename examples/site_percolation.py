# Open cells that join the top of a grid to its bottom (OEIS A365988).
from statesum import grid


def site_percolation(m=4, n=4):
    return grid(n, m).joined(1, "top", "bottom")
