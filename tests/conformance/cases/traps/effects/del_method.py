# Rebinding a name runs __del__. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
L = []
class A:
    def __del__(self):
        L.append(1)
a = A()
L = []
a = None
def model():
    return len(L) + random.randint(0, 1)
