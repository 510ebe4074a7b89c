# Two of numpy's booleans add up with `or`, in a Counter too. Answers: CPython.
#> mean => 2/3
from collections import Counter
from random import randint

import numpy as np


def model():
    flag = np.array([0, 1, 2])[randint(0, 2)] > 0
    counts = Counter()
    counts[0] = flag
    counts.update({0: flag})
    return counts[0]
