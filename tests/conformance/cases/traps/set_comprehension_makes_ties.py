# The items do not tie, but what the comprehension makes of them does. Answer: enumeration.
#> prob :model => 1/2
from random import randint


def model():
    L = []
    for _ in range(6):
        L.append(randint(0, 1))
    return max({x == 1 or 1 for x in L}) is True
