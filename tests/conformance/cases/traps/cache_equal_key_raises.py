# The body would raise for an equal key, which Python finds in the cache. Source: every run, in CPython.
#> mean :model => 9/2 or refused
from random import randint
from functools import cache


@cache
def f(a, b):
    if a is True:
        raise ValueError
    return 1


def model():
    x = 0
    if randint(0, 1):
        x = f(1, 0)
    try:
        return x + f(True, 0)
    except ValueError:
        return 7 + x
