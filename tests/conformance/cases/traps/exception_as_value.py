# The name of a built-in exception is no NameError, wherever it stands. Answer: CPython.
#> mean => exit 2 "does not support" "ZeroDivisionError"
from random import randint


def divides():
    try:
        return 1 // randint(0, 1)
    except Exception as error:
        return 5 if isinstance(error, ZeroDivisionError) else 7
