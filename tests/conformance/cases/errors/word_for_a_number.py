# A bare word is a string, whatever fault it leads to.
#> prob p=p => exit 2 "a bare word is a string" "p=0.5"
from random import randint


def model(p=0.5):
    return randint(1, 6) * p < 3
