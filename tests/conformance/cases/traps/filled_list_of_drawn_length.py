# A list whose length is drawn is filled in a loop. Answers: by hand.
#> mean :part --without racing => 3
#> mean :whole --without racing => 15/4
from random import randint


def part():
    items = [0] * randint(2, 3)
    for i in range(2):
        items[i] = randint(1, 2)
    return sum(items)


def whole():
    size = randint(2, 3)
    items = [0] * size
    for i in range(size):
        items[i] = randint(1, 2)
    return sum(items)
