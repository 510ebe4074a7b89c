# Flips until a run of heads: the state can come round again.
from random import random


def two_heads(run=2, p=1 / 2):
    flips = streak = 0
    while streak < run:
        flips += 1
        streak = streak + 1 if random() < p else 0
    return flips
