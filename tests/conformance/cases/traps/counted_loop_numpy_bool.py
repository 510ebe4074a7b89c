# `True + np.True_` is True, so the test does not move by one in each pass. Answers: CPython.
#> mean => 1
import random

import numpy as np


def model():
    k = np.array([True])[0]
    i, heads = True, 0
    while i + k < 4:
        i += 1
        heads += random.randint(0, 1)
    return heads
