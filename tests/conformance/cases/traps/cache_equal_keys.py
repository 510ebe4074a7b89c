# With two arguments, equal keys share an entry of a cache. Source: every run, in CPython.
#> mean :text => 5/2 or refused
#> mean :scalar => 3/2 or refused
from functools import cache
from random import choice
import numpy as np
@cache
def f(x, y): return len(str(x))
@cache
def g(x, y): return (x > 0) + (x > 0)
def text():
    f(choice([1, True]), 0)
    return f(1, 0)
def scalar():
    g(choice([1, np.int64(1)]), 0)
    return g(1, 0)
