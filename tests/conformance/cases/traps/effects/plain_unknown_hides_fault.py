# A reading of the clock stands before a fault in one f-string. Source: every run, in CPython.
#> mean :model --plain => exit 2 "zero"
import random
import time
def model():
    x = random.randint(0, 1)
    print(f"{time.time():.2f} {1 / x}")
    return 1
