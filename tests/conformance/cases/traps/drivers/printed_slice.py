# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 7/2
import random
def play():
    rolls = [random.randint(1, 6) for _ in range(1000)]
    print("first ten:", rolls[:10])
    return sum(rolls) / len(rolls)
