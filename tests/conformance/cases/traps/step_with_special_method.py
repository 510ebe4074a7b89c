# What is added to the total sees the total. Answer: CPython.
#> mean n=2 --without patience => 5/2
from random import choice


class Double:
    def __radd__(self, total):
        return 2 * total + 1


def model(n):
    total = 0
    while total < n:
        total += choice([1, Double()])
    return total
