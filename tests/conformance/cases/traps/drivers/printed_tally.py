# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 105
import random
from collections import Counter
def play():
    rolls = [random.randint(1, 6) for _ in range(30)]
    print(" ".join(map(str, rolls)))
    print(Counter(rolls).most_common())
    return sum(rolls)
