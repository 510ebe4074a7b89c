# Setting an attribute runs a setter given to property(). Source: every run, in CPython.
#> dist :__main__ --outcome r => {1: 1/2; 2: 1/2} or refused
import random
class A:
    def g(self):
        return 1
    def s(self, v):
        L.append(v)
    x = property(g, s)
L = []
a = A()
a.x = 5
r = len(L) + random.randint(0, 1)
