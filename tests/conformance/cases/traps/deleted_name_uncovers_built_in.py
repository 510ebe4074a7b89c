# Deleting a global uncovers the built-in. Answer: CPython.
#> mean :__main__ --outcome z => 2
import random

max = random.randint(0, 1)
del max
try:
    z = max(1, 2)
except NameError:
    z = 7
