# A group of groupby() is used up by reading it. Source: every run, in CPython.
#> dist :__main__ --outcome r => {0: 1/4; 1: 1/2; 2: 1/4}
import random
from itertools import groupby
r = 0
for k, g in groupby([random.randint(0, 1), random.randint(0, 1), random.randint(0, 1)]):
    first = next(g)
    r += len(list(g))
