# Looking up a method raises where its owner has none. Source: every run, in CPython.
#> dist :model => {0: 1/2; 1: 1/2} or refused
import random
def model():
    x = random.choice([1, [1]])
    try:
        add = x.append
    except AttributeError:
        return 1
    return 0
