# A loop over a whole domain's set is under way when a draw is looked up in it. Answers: CPython.
#> mean :filtered => 3/7
#> mean :first_guess => 1/7
from random import randrange

DOORS = set(range(7))


def filtered():
    doors = set(range(7))
    prize = randrange(7)
    order = [door for door in doors if prize in doors]
    return prize in order[1:4]


def first_guess():
    guesses = iter(DOORS)
    prize = randrange(7)
    assert prize in DOORS
    return next(guesses) == prize
