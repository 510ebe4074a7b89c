# Whether opposite corners of a network stay in touch when each link works with chance p.
from statesum import edges


def two_terminal_reliability(n=3, p=0.9):
    return edges(n, n, p).joined((0, 0), (n - 1, n - 1))
