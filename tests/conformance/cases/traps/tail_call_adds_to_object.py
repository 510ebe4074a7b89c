# A recursion whose sums are not of numbers cannot add up its addends first. Answers: CPython.
#> dist :by_method => {1: 1/2; 6: 1/4; 14: 1/8; 26: 1/16; 42: 1/16}
#> dist :by_array => {1: 1/2; 2: 1/2}
from random import randint

import numpy as np


class Doubling:
    def __init__(self, value):
        self.value = value

    def __radd__(self, other):
        return Doubling(self.value * 2 + other)


def doubled(n):
    return Doubling(1) if n == 0 or randint(0, 1) else n + doubled(n - 1)


def flags(n):
    return np.array([1, 0]) > 0 if n == 0 or randint(0, 1) else True + flags(n - 1)


def by_method():
    return doubled(4).value


def by_array():
    return flags(4).sum()
