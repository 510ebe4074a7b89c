# print() runs a __str__ that raises. Source: every run, in CPython.
#> dist :model => {1: 1/2; 2: 1/2} or refused
import random
class S:
    def __str__(self):
        return str(1 // self.x)
def model():
    s = S(); s.x = random.randint(0, 1)
    try:
        print(s)
    except ZeroDivisionError:
        return 2
    return 1
