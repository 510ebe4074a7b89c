# numpy's integers do not raise on a division by zero. Source: every run, in CPython.
#> dist :model => {0: 1} or refused
import random
import numpy as np
def model():
    rng = np.random.default_rng()
    x = rng.integers(1, 3)
    n = random.randint(0, 1)
    try:
        print(x / n)
    except ZeroDivisionError:
        return 1
    return 0
