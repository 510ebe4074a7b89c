# __init__ must return None. Source: every run, in CPython.
#> dist :model => exit 2
import random
def g():
    return random.randint(0, 1)
class A:
    def __init__(self):
        return g()
def model():
    A()
    return 1
