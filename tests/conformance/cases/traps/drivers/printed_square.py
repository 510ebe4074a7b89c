# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 3/10
import random
def play(n=100000):
    hits = 0
    for _ in range(n):
        hits += random.random() < 0.3
    print("error", abs(hits / n - 0.3), (hits / n - 0.3) ** 2, "#" * (hits * 50 // n))
    return hits / n
