# A range finds the entry of an equal one. Source: every run, in CPython.
#> mean :model => 1 or refused
from random import randint


def model():
    return {range(0, 3, 2): 1}.get(range(0, randint(3, 4), 2), 0)
