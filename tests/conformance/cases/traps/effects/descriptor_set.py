# Setting an attribute runs a descriptor's __set__. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
class D:
    def __set__(self, o, v):
        L.append(v)
class A:
    x = D()
L = []
a = A()
a.x = 1
def model():
    return len(L) + random.randint(0, 1)
