# The outcome is worked out after `finally`. Answer: CPython.
#> mean --outcome "len(result)" => 2
import random


def model():
    x = [random.randint(0, 1)]
    try:
        return x
    finally:
        x.append(5)
