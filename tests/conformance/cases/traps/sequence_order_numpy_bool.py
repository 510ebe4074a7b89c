# Tuples compare as their first unequal items do, and two of numpy's booleans add up with `or`. Answers: CPython.
#> mean => 1
import numpy as np


def model():
    a = np.random.randint(1, 3, size=2)
    return ((a[0], a[1]) > (0, 0)) + ((a[1], a[0]) > (0, 0))
