# `yield from` gives what the inner generator returns. Answer: enumeration.
#> prob :model => 1/2 or refused
from random import randint


def turn():
    yield 1
    return randint(0, 1)


def game():
    won = yield from turn()
    yield bool(won)


def model():
    return list(game())[-1]
