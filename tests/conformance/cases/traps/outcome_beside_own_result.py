# The `result` of an outcome hides no variable from the model. Answer: CPython.
#> mean --outcome result => 7/2
import random

result = 3


def model():
    x = random.randint(0, 1)
    try:
        y = result
    except NameError:
        y = 0
    return x + y
