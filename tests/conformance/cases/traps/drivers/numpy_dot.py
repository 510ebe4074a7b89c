# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 9/4
import random
import numpy as np
P = np.array([0.25, 0.25, 0.5])
V = np.array([1, 2, 3])
def play():
    return np.random.choice(V, p=P)
print("theory", P @ V, np.dot(P, V), V.mean(), V.T, P.dot(V))
