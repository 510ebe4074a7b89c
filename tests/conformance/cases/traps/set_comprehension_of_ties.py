# Of True and 1 a set comprehension keeps the first, so the shuffle shows. Answer: enumeration.
#> prob :model => 1/2
from random import shuffle


def model():
    L = [1, True]
    shuffle(L)
    return max({x for x in L}) is True
