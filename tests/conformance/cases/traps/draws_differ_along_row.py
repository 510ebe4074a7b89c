# A table follows this way again a point at a time, and the last draw is then settled otherwise. Answer: CPython.
#> dist --without patience,elimination => {0: 1}
from random import randint


def model():
    x = randint(3, 20)
    hits = part = 0
    for _ in range(2):
        hits += part == x
        part = x >> randint(1, 2)
        x += randint(0, 2)
    return hits
