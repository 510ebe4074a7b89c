# Advancing groupby() empties the group before. Source: every run, in CPython.
#> dist :__main__ --outcome r => {0: 1/2; 1: 1/2}
import random
from itertools import groupby
gs = groupby([1, 1, 2])
k, g = next(gs)
next(gs)
r = len(list(g)) + random.randint(0, 1)
