# A set compares the length with 50. Source: only 4 grids pass the rule.
#> count n=50 => 0
#> recurrence --in n => exit 2
from statesum import grid, require
def model(n=5):
    g = grid(n, 2)
    require(all(a == b for a, b in g.pairs([(1, 0)])))
    return len({x for x in (n, 50)}) == 2
