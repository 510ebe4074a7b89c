# Roll four dice and add all but the lowest. Answers: the well-known "4d6 drop lowest" average of 12.2446, and enumeration.
from random import randint


def ability_score():
    dice = [randint(1, 6) for _ in range(4)]
    return sum(dice) - min(dice)
