# Roll four dice and add all but the lowest.
from random import randint


def ability_score():
    dice = [randint(1, 6) for _ in range(4)]
    return sum(dice) - min(dice)
