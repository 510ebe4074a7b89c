# numpy has no such submodule. Source: every run, in CPython.
#> mean :model => 2 or refused
from random import randint

try:
    import numpy.random_intel as r

    S = 2
except ImportError:
    S = 3


def model():
    return randint(1, S)
