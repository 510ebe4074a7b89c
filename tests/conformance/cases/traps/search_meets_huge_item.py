# A search stops at its first item, before those that are too large to work out. Answer: CPython.
#> prob => 1
from random import randint


def finds_first():
    items = [1]
    for _ in range(2):
        items.append(randint(2, 3) * 10**9)
    return any(item == 1 or 7**item % 10 == 1 for item in items)
