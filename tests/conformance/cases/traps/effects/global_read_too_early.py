# A function reads a global before it is assigned. Source: every run, in CPython.
#> dist :__main__ --outcome r => {2: 1} or refused
import random
def f():
    x = G
try:
    f()
    r = 1
except NameError:
    r = 2
G = random.randint(0, 1)
