# Long loops that look like independent trials, and results that look unshared. Answers: closed forms.
#> mean :changes_own_counter => 50/3
#> mean :last_of_sorted --float => ~1.0000000000
#> mean :numpy_booleans --float => ~1.0000000000
#> mean :divides => exit 2 "zero"
#> mean :stale_view --timeout 2 => 200 or refused
#> mean :missed_key --float --timeout 2 => ~0.6376650 or refused
from collections import Counter
from random import choices, randint

import numpy as np


def changes_own_counter():
    rolls = [randint(1, 6) for _ in range(100)]
    shares = Counter(rolls)
    for face in shares:
        shares[face] /= 100
    return Counter(rolls)[1]


def last_of_sorted():
    items = []
    for _ in range(100):
        items += [randint(0, 1), 0]
    for item in sorted(items):
        last = item
    return last


def numpy_booleans():
    seen = False
    for _ in range(100):
        seen += np.int64(randint(1, 6)) > 3
    return seen


def divides():
    heads = 0
    for _ in range(100):
        heads += randint(0, 1)
    inverse = 1 / heads
    return heads


def stale_view():
    counts = Counter([randint(0, 1) for _ in range(100)])
    values = counts.values()
    for face in counts:
        counts[face] *= 2
    return sum(values)


def missed_key():
    counts = Counter(choices("abc", [1, 1, 98])[0] for _ in range(100))
    return sum(count + counts["c"] - 98 for key, count in counts.items() if key == "a")
