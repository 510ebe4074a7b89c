# The model's `try` does not catch a fault of the outcome. Answer: CPython.
#> dist --outcome "10 // x" => exit 2 "zero"
#> mean --outcome "x + result" => 3/2
import random


def model():
    x = random.randint(0, 1)
    try:
        return 1
    except ZeroDivisionError:
        x = 5
