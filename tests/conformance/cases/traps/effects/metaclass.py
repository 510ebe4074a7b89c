# Defining a class runs its metaclass. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
L = []
class M(type):
    def __init__(cls, *a):
        L.append(1)
class A(metaclass=M):
    pass
def model():
    return len(L) + random.randint(0, 1)
