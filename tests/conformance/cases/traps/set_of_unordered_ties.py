# Of True and 1 a set keeps the first, so the order of the list shows. Answer: enumeration.
#> prob :model => 1/2
from random import sample


def model():
    L = sample(range(4), 2)
    return max(set([x > 1 or 1 for x in L])) is True
