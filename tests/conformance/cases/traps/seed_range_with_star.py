# The seeds are 1 and -1, which give the same stream. Answer: CPython.
#> mean => 1 or refused
import random


def agree():
    tosses = []
    for seed in range(1, *(-2, -2)):
        random.seed(seed)
        tosses.append(random.randint(0, 1))
    return tosses[0] == tosses[1]
