# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 1/2
import random
import csv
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
with open("out.csv", "w") as f:
    w = csv.writer(f)
    w.writerow(FACES)
    for _ in range(N):
        w.writerow([play()])
