# A draw is a part of a long total, and makes no difference to what is asked of that. Answers: CPython.
#> prob :even_multiple --without racing => 1/3
#> count :even_multiple --without racing => 3
from random import choice, randrange


def even_multiple():
    first = choice([2, 0, 1])
    step = 1 + randrange(3)
    total = 0
    for _ in range(33):
        total += step
    return (first + 3 * (5 + 2 * total)) % 2 == 0
