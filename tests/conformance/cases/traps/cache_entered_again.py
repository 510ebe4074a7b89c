# A bounded cache keeps the entry that an inner call made for the same key. Source: every run, in CPython.
#> mean :model => 1101 or refused
from random import randint
from functools import lru_cache

N = [0]


@lru_cache(maxsize=2)
def f(x):
    N[0] += 1
    if N[0] < 2:
        return f(x) + 10
    return 1


def model():
    a = f(randint(1, 2))
    return a * 100 + f(1)
