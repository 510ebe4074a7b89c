# How many sequences of die rolls add up to exactly n?
from random import randint


def dice_total(n=10):
    total = 0
    while total < n:
        total += randint(1, 6)
    return total == n
