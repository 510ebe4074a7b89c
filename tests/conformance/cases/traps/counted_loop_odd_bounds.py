# Bounds of a `while` loop that are huge, or no numbers. Answers: enumeration.
#> mean :huge_cap => 3/2
#> mean :sentinel => 7/4
#> mean :array_bound => 3/2
import random

import numpy as np


def huge_cap():
    i = rolls = 0
    while i < 1e100:
        i += 1
        rolls += 1
        if random.randint(0, 1) or rolls > 1:
            break
    return rolls


def sentinel(limit="never"):
    i = rolls = 0
    while i != limit:
        i += 1
        rolls += 1
        if random.randint(0, 1) or rolls > 2:
            break
    return rolls


def array_bound():
    n = np.array([3])
    i = heads = 0
    while i < n:
        i += 1
        heads += random.randint(0, 1)
    return heads
