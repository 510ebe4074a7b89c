# The list raises before `max` can. Answers: CPython.
#> dist => {1: 1/2; 2: 1/2}
from random import randint


def model():
    x = randint(0, 1)
    try:
        return max([v if v != 3 else 1 // x for v in (1, "a", 3)])
    except TypeError:
        return 1
    except ZeroDivisionError:
        return 2
