# The program replaces a member of a module. Source: every run, in CPython.
#> dist :model => {0: 1} or refused
import random
random.randint = lambda a, b: a
def model():
    return random.randint(0, 1)
