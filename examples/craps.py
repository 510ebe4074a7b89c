# Does a pass line bet win at craps?
from random import randint


def roll():
    return randint(1, 6) + randint(1, 6)


def craps():
    point = roll()
    if point in (7, 11):
        return True
    if point in (2, 3, 12):
        return False
    while True:
        total = roll()
        if total in (point, 7):
            return total == point
