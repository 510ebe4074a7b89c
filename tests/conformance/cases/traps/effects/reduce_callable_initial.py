# The initial value of reduce() is a function. Source: every run, in CPython.
#> dist :__main__ --outcome r => {3: 1/2; 4: 1/2}
import random
from functools import reduce
L = []
class C:
    def __call__(self):
        pass
c = C(); c.n = 0
def step(a, b):
    a.n += b
    return a
reduce(step, [1, 2], c)
r = c.n + random.randint(0, 1)
