# `__bool__` must give a boolean. Answers: CPython.
#> prob :model => exit 2 "TypeError"
import random


class Player:
    def __init__(self):
        self.lives = random.randint(0, 1)

    def __bool__(self):
        return self.lives


def model():
    return True if Player() else False
