# A `try` tests whether a module has a member. Source: every run, in CPython.
#> dist :__main__ --outcome r => {2: 1/2; 3: 1/2} or refused
import random
import math
try:
    math.nothing
    K = 1
except AttributeError:
    K = 2
r = K + random.randint(0, 1)
