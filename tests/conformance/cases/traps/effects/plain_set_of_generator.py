# set() hashes each item of a generator before it takes the next. Source: every run, in CPython.
#> dist :model --plain => {1: 1} or refused
import random
def model():
    s = set()
    L = []
    try:
        s = set(L.append(1) or x for x in [[1], 2, random.randint(0, 1)])
    except TypeError:
        pass
    return len(L)
