# A parameter is overwritten before it is read. The specification asks for an error.
#> mean :model n=5 => 11/2 or refused
import random
n = 2
def model():
    global n
    n = 3
    return n + random.randint(0, 1)
