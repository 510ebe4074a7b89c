# A cache gives f(1, 0) the entry of f(True, 0), even where nothing uses the first result. Answers: CPython.
#> mean :in_the_model => 5/2
#> mean :in_the_model --outcome result => 5/2
#> mean :at_the_top => 4
from functools import cache
from random import randrange


@cache
def width(flag, extra):
    return len(str(flag)) + extra


@cache
def other_width(flag, extra):
    return len(str(flag)) + extra


print(other_width(2 > 1, 0))


def in_the_model():
    if randrange(2):
        width(True, 0)
    return width(1, 0)


def at_the_top():
    return other_width(1, 0) + 0 * randrange(2)
