# How many pairs of rolls are out of order?
from random import randint


def inversions(n=100):
    rolls = [randint(1, 6) for _ in range(n)]
    return sum(rolls[i] > rolls[j] for j in range(n) for i in range(j))
