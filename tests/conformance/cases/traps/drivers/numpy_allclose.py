# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 5/4
import random
import numpy as np
P = np.array([0.25, 0.25, 0.5])
def play():
    return np.random.choice(3, p=P)
freq = np.bincount([play() for _ in range(10000)]) / 10000
print(np.allclose(freq, P, atol=0.01))
