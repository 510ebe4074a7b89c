# numpy rejects a negative seed. Source: every run, in CPython.
#> mean :model => 3/2 or refused
import numpy as np
from random import randint


def model():
    try:
        np.random.seed(-1)
    except ValueError:
        return randint(1, 2)
    return 0
