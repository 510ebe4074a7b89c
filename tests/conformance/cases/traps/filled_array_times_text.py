# An item of an array cannot be multiplied by text. Answer: CPython.
#> dist :__main__ --outcome "a[0]" => exit 2
import random
import numpy as np

a = np.zeros(2)
for i in range(2):
    a[i] += 1
    a[i] *= random.choice(["7", 2])
