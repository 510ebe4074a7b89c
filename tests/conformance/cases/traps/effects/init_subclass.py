# Defining a class runs its base's __init_subclass__. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
REG = []
class A:
    def __init_subclass__(cls):
        REG.append(1)
class B(A):
    pass
def model():
    return len(REG) + random.randint(0, 1)
