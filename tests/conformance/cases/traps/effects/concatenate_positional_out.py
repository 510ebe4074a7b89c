# concatenate() writes to its third argument. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
import numpy as np
c = np.zeros(2)
np.concatenate((np.ones(1), np.ones(1)), 0, c)
def model():
    return int(c[0]) + random.randint(0, 1)
