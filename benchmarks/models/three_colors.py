# Neighboring cells differ in color.
from statesum import grid


def three_colors(n=24):
    return all(a != b for a, b in grid(n, n, 3).pairs())
