# An array is made of a growing list that holds rows, or text and numbers. Source: every run, in CPython with numpy.
#> mean :size => 8 or refused
#> mean :shape => 2 or refused
#> prob :holds => 15/16 or refused
#> mean :unique => 31/16 or refused
#> prob :mixed_text => 1/16 or refused
#> mean :ragged => exit 2
from random import choice, randint
import numpy as np
def size():
    h = []
    for _ in range(4): h.append((randint(0, 1), 1))
    return np.array(h).size
def shape():
    h = []
    for _ in range(4): h.append((randint(0, 1), 1))
    return np.array(h).shape[-1]
def holds():
    h = []
    for _ in range(4): h.append((randint(0, 1), 1))
    return 0 in np.array(h)
def unique():
    h = []
    for _ in range(4): h.append((randint(0, 1), 1))
    return len(np.unique(h))
def mixed_text():
    h = []
    for _ in range(4): h.append(choice([1, "a"]))
    return np.array(h)[-1] == 1
def ragged():
    h = []
    for _ in range(4): h.append((randint(0, 1),) * randint(1, 2))
    return len(np.array(h))
#> mean :words => 1/3
def words(n=1000):
    results = []
    for _ in range(n): results.append(choice(["win", "loss", "draw"]))
    a = np.array(results)
    return len(a) * (a == "win").sum() / n**2
