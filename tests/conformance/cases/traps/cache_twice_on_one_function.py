# The small cache pushes an entry out, whatever the large one holds. Answer: CPython.
#> mean => 2
import random
from functools import cache, lru_cache

calls = []


def f(a):
    if a == 0:
        calls.append(1)
    return 1


big = cache(f)
small = lru_cache(1)(f)


def model():
    x = random.randint(0, 1)
    total = x + big(1) + small(0) + small(1) + small(0)
    return len(calls) if total else 0
