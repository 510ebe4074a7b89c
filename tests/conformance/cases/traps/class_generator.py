# A generator in a class does not see its members. Answer: CPython.
#> mean => 3/2
import random

x = 1


class A:
    x = 2
    y = (x for _ in range(2))


def model():
    return next(A.y) + random.randint(0, 1)
