# int() of infinity raises. Source: every run, in CPython.
#> dist :model => {0: 1/2; 1: 1/2}
import random
import math
def model():
    best = random.choice([1, math.inf])
    try:
        int(best)
    except OverflowError:
        return 1
    return 0
