"""The stored checkpoints are tied to the bytes of this file, so it must never change."""

from statesum import edges, grid


def squares(m=12, n=3000, wrap=None):
    return not any(a and b for a, b in grid(m, n, wrap=wrap).pairs())


def paths(m=4, n=300):
    return edges(m, n).is_path((0, 0), (m - 1, n - 1))
