# An array of dicts holds those very dicts. Source: every run, in CPython.
#> dist :model => {2: 1/2; 3: 1/2} or refused
import random
import numpy as np
A = {'n': 0}
B = {'n': 0}
for d in np.random.choice([A, B], 2):
    d['n'] += 1
def model():
    return A['n'] + B['n'] + random.randint(0, 1)
