# A deep copy of a number whose digits are not drawn yet is the same number. Answers: CPython.
#> prob :copied => 1
#> mean :attributes => 2752/1101
from copy import deepcopy
from random import randint


def copied():
    game = {"x": randint(0, 9999)}
    other = deepcopy(game)
    return game["x"] % 10 == other["x"] % 10


def attributes():
    x = randint(0, 1100)
    return x % 2 + x.numerator % 3 + x.denominator
