# __iter__ gives an instance of another class. Source: every run, in CPython.
#> dist :model => {3: 1/2; 4: 1/2} or refused
import random
L = []
class It:
    def __next__(self):
        L.append(1)
        if len(L) > 2:
            raise StopIteration
        return 1
class C:
    def __iter__(self):
        return It()
for x in C():
    pass
def model():
    return len(L) + random.randint(0, 1)
