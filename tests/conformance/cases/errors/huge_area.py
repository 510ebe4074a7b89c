# The area of a lattice outgrows a machine word, and is 0 modulo 2**64. Answer: exit status 3.
#> count n=2**32 => exit 3
#> count n=10**18 => exit 3
from statesum import grid


def huge_area(n=2):
    return sum(grid(n, n).cells()) == 1
