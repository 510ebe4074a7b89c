# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 3/10
import random
import math
def play(n=100000):
    hits = 0
    for _ in range(n):
        hits += random.random() < 0.3
    p = hits / n
    print(f"{p:.4f} +- {math.sqrt(p * (1 - p) / n):.4f}")
    return p
