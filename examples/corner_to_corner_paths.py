# Paths between opposite corners of a grid that never visit a vertex twice (OEIS A007764).
from statesum import edges


def corner_to_corner_paths(n=4):
    return edges(n, n).is_path((0, 0), (n - 1, n - 1))
