# Each model changes at a length of about 20, beyond those at which a lattice is first traced. Answers: by hand, from
# the count of all columns, 2**n, and the mean of a cell, 1/2.
#> prob :picked_length n=1001 => 1/2
#> mean :last_cells n=1001 => 10
#> mean :weighed_by_first n=101 => 2535301200456458802993406410752/2535301200456458802993406410753
#> mean :early_pairs n=101 => 9
from collections import deque

from statesum import grid, weigh


def picked_length(n=3):
    g = grid(n, 1)
    return (n if g[0][0] else 0) < 20


def last_cells(n=3):
    last = deque(maxlen=20)
    for cell in grid(n, 1).cells():
        last.append(cell)
    return sum(last)


def weighed_by_first(n=3):
    g = grid(n, 1)
    for _ in g.cells():
        weigh(1 + g[0][0])
    return g[0][0]


def early_pairs(n=3):
    total = seen = 0
    for _, lower in grid(n, 1).pairs([(6, 0)]):
        if seen < 18:
            seen += 1
            total += lower
    return total
