# Setting an attribute runs a property's setter. Source: every run, in CPython.
#> dist :model => {5: 1/2; 6: 1/2} or refused
import random
class A:
    @property
    def x(self):
        return 1
    @x.setter
    def x(self, v):
        global K
        K = v
K = 1
a = A()
a.x = 5
def model():
    return K + random.randint(0, 1)
