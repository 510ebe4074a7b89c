# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 140
import random
def play():
    rolls = [random.randint(1, 6) for _ in range(40)]
    print("lowest", min(rolls), "highest", max(rolls), "first", rolls[0])
    return sum(rolls)
