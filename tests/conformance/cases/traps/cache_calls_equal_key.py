# The inner call has a key that equals the outer one, and the outer result replaces its entry. Answers: CPython.
#> mean :of_enum => 1313
#> mean :of_named_tuple => 22
from collections import namedtuple
from enum import IntEnum
from functools import cache
from random import randint

Place = namedtuple("Place", "x y")


class Kind(IntEnum):
    ONE = 1


def of_enum():
    @cache
    def f(x, y):
        return f(int(x), y) + 10 if isinstance(x, Kind) else x + y

    return f(Kind.ONE, 2) * 100 + f(Kind.ONE, 2) + randint(0, 0)


def of_named_tuple():
    @cache
    def f(place):
        return f((place.x, place.y)) + 1 if isinstance(place, Place) else place[0]

    return f(Place(1, 2)) * 10 + f(Place(1, 2)) + randint(0, 0)
