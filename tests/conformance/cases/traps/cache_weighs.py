# A cached function weighs each run that first calls it. Answer: CPython.
#> dist => {0: 1/5; 1: 2/5; 2: 2/5}
import random
from functools import cache
from statesum import weigh


@cache
def bonus():
    weigh(2)


def model():
    x = random.randint(0, 2)
    if x:
        bonus()
    return x
