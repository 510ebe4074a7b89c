# How many numbers in a range have no two equal digits side by side?
from random import randint


def calm_digits(low=1, high=10**18):
    text = str(randint(low, high))
    return all(text[i] != text[i + 1] for i in range(len(text) - 1))
