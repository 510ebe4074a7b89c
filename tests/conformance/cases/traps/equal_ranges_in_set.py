# Equal ranges are one key. Source: every run, in CPython.
#> mean :model => 13/9 or refused
from random import randint


def model():
    return len({range(a, 2) for a in [randint(1, 3), randint(1, 3)]})
