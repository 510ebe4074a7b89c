# A list that only grows is given True and 1 in an order that `max` shows. Answer: enumeration.
#> prob :model => 1/2
from random import sample, randint


def model():
    L = []
    for _ in range(6):
        L.append(-randint(0, 1))
    L += [x > 1 or 1 for x in sample(range(4), 2)]
    return max(L) is True
