# A statement whose result is not used raises in half of the runs, or in all. Answers: CPython.
#> mean :grown_dict => 3
#> mean :not_a_dict => 3
#> mean :no_argument => 5 or refused
from random import randint


def grown_dict():
    table = {1: 1}
    keys = (key for key in table)
    table[randint(0, 1)] = 2
    try:
        list(keys)
    except RuntimeError:
        return 5
    return 1


def not_a_dict():
    source = [1] if randint(0, 1) else {}
    try:
        copy = {**source}
    except TypeError:
        return 5
    return 1


def no_argument():
    roll = randint(0, 1)
    try:
        text = repr()
    except TypeError:
        return 5
    return 1
