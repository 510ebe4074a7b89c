# Two generators with one seed give the same numbers. Source: every run, in CPython.
#> dist :model => exit 2
import random
A = random.Random(); B = random.Random()
A.seed(1)
B.seed(1)
def model():
    return A.randint(0, 1) == B.randint(0, 1)
