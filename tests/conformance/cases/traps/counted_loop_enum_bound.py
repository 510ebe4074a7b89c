# A `while` loop counts up to, or from, a member of an IntEnum. Answers: 1 - (5/6)**3.
#> prob :up_to => 91/216
#> prob :down_from => 91/216
from enum import IntEnum
from random import randint


class Level(IntEnum):
    HARD = 3


def up_to():
    tries = 0
    while tries < Level.HARD:
        tries += 1
        if randint(1, 6) == 6:
            return True
    return False


def down_from():
    left = Level.HARD
    while left != 0:
        left -= 1
        if randint(1, 6) == 6:
            return True
    return False
