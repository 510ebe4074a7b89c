# A cache holds what it worked out from an earlier value of a loop's variable. Source: every run, in CPython.
#> dist :__main__ --outcome r => {0: 1/2; 1: 1/2}
import random
from functools import lru_cache
@lru_cache(None)
def f():
    return k
for k in range(3):
    x = f()
r = f() + random.randint(0, 1)
