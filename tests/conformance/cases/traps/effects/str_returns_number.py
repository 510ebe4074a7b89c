# __str__ must return a string. Source: every run, in CPython.
#> dist :model => exit 2
import random
class S:
    def __str__(self):
        return self.x
def model():
    s = S(); s.x = random.randint(0, 1)
    print(s)
    return 1
