# Python does not run the body again for an equal key. Source: every run, in CPython.
#> mean :model => 13/2 or refused
from random import randint
from functools import cache

L = []


@cache
def f(a, b):
    if a is True:
        L.append(1)
    return 1


def model():
    x = 0
    if randint(0, 1):
        x = f(1, 0)
    x += f(True, 0)
    return len(L) * 10 + x
