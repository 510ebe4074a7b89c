# conjugate() of a real array is that array. Source: every run, in CPython.
#> dist :__main__ --outcome r => {1: 1/2; 2: 1/2} or refused
import random
import numpy as np
a = np.zeros(2)
b = a.conjugate()
b[0] = 1
r = int(a.sum()) + random.randint(0, 1)
