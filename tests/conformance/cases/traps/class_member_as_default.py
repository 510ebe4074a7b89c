# A method's default sees the members of its class. Answer: CPython.
#> mean => 5
import random

SIDES = 6


class Coin:
    SIDES = 2

    def __init__(self, sides=SIDES):
        self.sides = sides


def model():
    return random.randint(1, Coin().sides) + random.randint(1, SIDES)
