# A line of n relay stations works unless k in a row are down, each with chance q.
from random import random


def consecutive_failures(n=100, k=3, q=0.05):
    down = 0
    for _ in range(n):
        down = down + 1 if random() < q else 0
        if down == k:
            return False
    return True
