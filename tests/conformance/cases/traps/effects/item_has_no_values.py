# A Python number has no item(). Source: every run, in CPython.
#> dist :model => exit 2
import random
import numpy as np
def model():
    y = np.random.choice([1, 2]).item()
    print("x" + y)
    return 0
