# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :__main__ --outcome "sum(res)/N" => 1/2
import random
import pandas as pd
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
res = []
for _ in range(N):
    res.append(play())
df = pd.DataFrame(res, columns=["w"])
print(df.describe(), pd.Series(res).value_counts(), pd.value_counts(res))
