# numpy does not negate a boolean. Source: every run, in CPython.
#> dist :model => exit 2
import random
import numpy as np
def model():
    b = np.random.choice([True, False])
    print(-b)
    return 0
