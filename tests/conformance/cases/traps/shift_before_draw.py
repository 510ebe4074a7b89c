# One shift of a table's coordinate comes before a draw, and another after it. Answer: CPython.
#> prob n=100000 => 25000/100001
from random import randint, randrange


def model(n):
    x = randint(0, n)
    first, total = x, 0
    for _ in range(3):
        total += first & 1
        first = 1
        half = x >> 1
        coin = randrange(2)
        total += (x >> 2 & 1) + 2 * (half & 1) + coin
        x += 1
    return total == 9
