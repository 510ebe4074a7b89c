# A result that is the same in all runs pushes another out of a bounded cache. Source: every run, in CPython.
#> mean :evicted => 3/2 or refused
#> prob :misses => 5/27 or refused
from functools import lru_cache
from random import randint
@lru_cache(maxsize=1)
def box(a):
    return [a] if a else 0
def evicted():
    box(1).append(2)
    box(randint(0, 1))
    return len(box(1))
slow_loads = [0]
@lru_cache(maxsize=2)
def load(page):
    if page == 1:
        slow_loads[0] += 1
    return page
def misses():
    total = 0
    for _ in range(4):
        total += load(randint(1, 3))
    return slow_loads[0] + total == 8
