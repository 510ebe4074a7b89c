# How many sets of the items weigh exactly the capacity?
from random import randrange


def knapsack(items=200, capacity=10**6):
    weight = 0
    for item in range(items):
        if randrange(2):
            weight += item * item * 7919 % 99991 + 1
        if weight > capacity:
            return False
    return weight == capacity
