# Three albums hold n stickers each. Half of all stickers are for the first, a third for the second. How many fill all?
from random import randrange


def three_albums(n=100):
    a = b = c = bought = 0
    while a < n or b < n or c < n:
        bought += 1
        roll = randrange(6)
        if roll < 3:
            a += randrange(n) >= a
        elif roll < 5:
            b += randrange(n) >= b
        else:
            c += randrange(n) >= c
    return bought
