# A key that is made from a comparison. Answer: CPython.
#> mean => 7/3
from functools import cmp_to_key
from random import randint


def model():
    return sorted([randint(1, 3), 2, 1], key=cmp_to_key(lambda a, b: b - a))[0]
