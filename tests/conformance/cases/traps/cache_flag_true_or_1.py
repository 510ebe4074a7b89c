# A cached count returns its flag, which is sometimes True and sometimes 1. Source: every run, in CPython.
#> mean :ways => 29/4
#> mean :digits => 185/3
from functools import cache
from random import randint
@cache
def count(k, ok):
    if k == 0:
        return ok
    return count(k - 1, 1) + count(k - 1, ok or k == 2)
def ways(n=4):
    return count(randint(1, n), False)
@cache
def with_seven(k, seen):
    if k == 0:
        return seen
    return sum(with_seven(k - 1, 1 if d == 7 else seen and k > 0) for d in range(8))
def digits():
    return with_seven(randint(1, 3), 0)
