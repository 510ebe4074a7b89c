# A comprehension in a class does not see its members. Answer: CPython.
#> mean => 1
import random

x = 1


class A:
    x = 2
    y = [x for _ in range(2)]


def model():
    return A.y[random.randint(0, 1)]
