# A top-level range is empty up to n = 50. Source: only 4 grids pass the rule.
#> count :truth n=10**6 => 0 or refused
#> count :loop n=10**6 => 2 or refused
from statesum import grid, require
n = 5
DEEP = range(50, n)
def truth():
    g = grid(n, 2)
    require(all(a == b for a, b in g.pairs([(1, 0)])))
    return not DEEP
def loop():
    g = grid(n, 2)
    require(all(a == b for a, b in g.pairs([(1, 0)])))
    return all(g[r][0] for r in DEEP)
