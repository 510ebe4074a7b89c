# A bare word is a string.
#> prob p=p => exit 2 "'p'" "is a string"
import random


def model(p):
    return random.random() < p
