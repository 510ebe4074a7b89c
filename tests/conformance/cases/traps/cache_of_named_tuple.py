# A named tuple and an equal tuple share an entry of a cache. Answer: CPython.
#> mean :misses => 3/2
from collections import namedtuple
from functools import cache
from random import randint

Place = namedtuple("Place", "x y")
calls = [0]


@cache
def cost(place):
    calls[0] += 1
    return place[0] + place[1]


def misses():
    cost(Place(randint(1, 2), 2))
    cost((1, 2))
    return calls[0]
