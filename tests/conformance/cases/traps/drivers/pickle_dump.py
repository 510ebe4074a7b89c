# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 1/2
import random
import pickle
FACES = [1, 2, 3, 4, 5, 6]
ROUNDS = 3
N = 100000
def roll():
    return random.choice(FACES)

def play():
    total = 0
    for _ in range(ROUNDS):
        total += roll()
    return total > 10
results = [play() for _ in range(N)]
pickle.dump({"faces": FACES, "results": results}, open("o.pkl", "wb"))
