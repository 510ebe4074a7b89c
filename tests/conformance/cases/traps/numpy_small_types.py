# A squared mask is an int8, and numpy's 1 is no key for a cached lone 1. Source: every run, in CPython with numpy.
#> mean :squared_mask => -56 or refused
#> mean :cached_kinds --plain => 7/2 or refused
from functools import cache
import numpy as np
def squared_mask():  # bool array ** 2 is np.square: int8, which wraps
    return ((np.random.randint(0, 2, 2) > 0) ** 2 * 100 * 2).sum()
@cache
def f(x):
    return (x > 0) + (x > 0)
def cached_kinds():  # a lone int is its own cache key, so np.int64(1) misses it
    a = np.random.randint(0, 2, 2)
    return f(int(a[0])) * 3 + f(a[1])
