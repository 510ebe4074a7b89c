# In how many ways can coins of these values pay the target, if their order does not matter?
from random import randint


def coin_sums(coins=(1, 2, 5, 10, 20, 50, 100, 200), target=10**6):
    total = 0
    for coin in coins:
        total += coin * randint(0, target // coin)
    return total == target
