# An array of floats converts each boolean as it is stored. Source: every run, in CPython.
#> dist :__main__ --outcome r => {0: 1/16; 1: 1/4; 2: 3/8; 3: 1/4; 4: 1/16}
import random
import numpy as np
xs = np.zeros(2)
for i in range(2):
    a = np.random.randint(0, 2, 2)
    xs[i] = a[0] > 0
    xs[i] += a[1] > 0
r = xs.sum()
