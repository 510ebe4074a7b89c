# numpy's boolean is no instance of Python's. Answer: enumeration.
#> prob :model => 0 or refused
import numpy as np


def model():
    return isinstance(np.random.randint(2, size=2).any(), bool)
