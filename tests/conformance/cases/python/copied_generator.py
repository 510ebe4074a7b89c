# A copy of a generator repeats its draws.
#> prob :deep => 1 or refused
#> prob :shallow => 1 or refused
import copy
import random


def deep():
    first = random.Random()
    (second,) = copy.deepcopy((first,))
    return first.randint(0, 9) == second.randint(0, 9)


def shallow():
    first = random.Random()
    return copy.copy(first).randint(0, 9) == first.randint(0, 9)
