# Many dice are rolled, and only the highest few count.
from random import randint


def keep_the_best(dice=20, sides=20, keep=5):
    rolls = sorted(randint(1, sides) for _ in range(dice))
    return sum(rolls[-keep:])
