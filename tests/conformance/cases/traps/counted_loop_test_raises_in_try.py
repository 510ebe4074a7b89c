# The test of the loop raises, and its handler goes round. Answers: CPython.
#> prob => 1
import random


def model():
    limit = None
    i = total = 0
    while True:
        i += 1
        total += random.randint(1, 2)
        if total > 6:
            return True
        try:
            if i < limit:
                continue
        except TypeError:
            continue
        return False
