# An array of a growing list holds rows, mixed items or wide integers. Source: every run, in CPython with numpy.
#> mean :rows => 2 or refused
#> mean :rows_in_set => exit 2
#> mean :listed => 1/4 or refused
#> prob :in_set => 1/16 or refused
#> mean :wide => 9/16 or refused
from random import choice, randint
import numpy as np
def listed():
    h = []
    for _ in range(4): h.append(choice([1, "a"]))
    return list(np.array(h)).count(1)
def in_set():
    h = []
    for _ in range(4): h.append(choice([1, "a"]))
    return 1 in set(np.array(h))
def wide():
    h = []
    for _ in range(4): h.append(choice([-1, 2**63 + 1]))
    return int(np.array(h)[-1]) % 2
def rows():
    h = []
    for _ in range(3): h.append((randint(0, 1), 1))
    return len(list(np.array(h))[-1] * 2)
def rows_in_set():
    h = []
    for _ in range(3): h.append((randint(0, 1), 1))
    return len(set(np.array(h)))
