# Python's own large and negative powers do not stop numpy's draws from being merged. Source: the birthday problem.
#> mean :prints_exact => ~0.507297
#> mean :negative_power => ~0.253649
import math
import numpy as np
def prints_exact(N=100000):
    w = 0
    for _ in range(N):
        b = np.random.randint(0, 365, 23)
        w += len(set(b)) < 23
    print("exact", 1 - math.perm(365, 23) / 365**23)
    return w / N
def negative_power():
    b = np.random.randint(0, 365, 23)
    return (len(set(b)) < 23) * 2**-1
#> mean :history => 1/6
def history(N=100000):  # histories go the same way: list_of_array() rejects them
    return list(np.random.randint(1, 7, N)).count(6) * 10**-5
