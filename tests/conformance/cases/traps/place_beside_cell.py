# A place is compared with 50 in a container that also holds a cell. Source: only 4 grids pass the rule.
#> count :tuples n=50 => 2
#> count :tuples n=49..51 => 4, 2, 4
#> recurrence :ordered --in n => exit 2
#> recurrence :member --in n => exit 2
#> recurrence :in_set --in n => exit 2
#> count :ordered n=10**6 => 0 or refused
from statesum import grid, require
def board(n):
    g = grid(n, 2)
    require(all(a == b for a, b in g.pairs([(1, 0)])))
    return g
def tuples(n=5):
    return (board(n)[0][0], n) != (0, 50)
def ordered(n=5):
    return [board(n)[0][0], n] < [0, 50]
def member(n=5):
    return 50 not in [board(n)[0][0], n]
def in_set(n=5):
    return len({board(n)[0][0], n, 50}) == 3
#> count :pinned n=10**9 => 1 or refused
def pinned(n=5):
    return all((r, v) != (50, 1) for (r, c), v in board(n).items())
