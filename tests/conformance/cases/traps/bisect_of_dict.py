# CPython raises a TypeError, since a dict is no sequence.
#> prob :model => exit 2 dict
import bisect
import random


def model():
    return bisect.bisect({0: 5}, random.randint(4, 5)) == 1
