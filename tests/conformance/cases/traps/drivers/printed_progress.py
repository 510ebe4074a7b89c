# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 1/6
import random
def play(n=1000000):
    wins = 0
    for i in range(1, n + 1):
        wins += random.randint(1, 6) == 6
        print("trial", i, "share", wins / i)
    return wins / n
