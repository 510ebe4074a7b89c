# The arguments of a tail call bind the name that is added to its result. Answers: 0 + 0 + 1, by hand.
#> mean :directly => 1
#> mean :in_comprehension => 1
from random import randint


def down(n):
    if n == 0:
        return randint(0, 0)
    return down(n := n - 1) + n


def down_by_list(n):
    if n == 0:
        return randint(0, 0)
    return down_by_list([n := n - 1 for _ in range(1)][0]) + n


def directly():
    return down(2)


def in_comprehension():
    return down_by_list(2)
