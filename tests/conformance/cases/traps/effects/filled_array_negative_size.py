# np.zeros(-1) raises, though the loop that would fill it never runs. Source: every run, in CPython.
#> dist :__main__ --outcome r => exit 2
import random
import numpy as np
n = -random.randint(0, 1)
xs = np.zeros(n)
for i in range(n):
    xs[i] = random.randint(0, 1)
r = len(xs)
