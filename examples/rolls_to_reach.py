# How many rolls of a die bring the sum to the target.
from random import randint


def rolls_to_reach(target=100):
    total = rolls = 0
    while total < target:
        total += randint(1, 6)
        rolls += 1
    return rolls
