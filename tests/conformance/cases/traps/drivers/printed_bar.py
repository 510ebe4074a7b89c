# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 3/10
import random
def play(n=100000):
    hits = 0
    for _ in range(n):
        hits += random.random() < 0.3
    print("{} of {} = {}%".format(hits, n, round(100 * hits / n, 2)))
    print("best of both", max(hits, n - hits))
    return hits / n
