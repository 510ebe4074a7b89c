# numpy's numbers have attributes that Python's lack. Answer: enumeration.
#> prob :model => 1 or refused
import numpy as np


def model():
    return hasattr(np.random.choice([1, 2]), "item")
