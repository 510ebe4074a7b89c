# Does a pass line bet win at craps? Answers: the textbook value, as in Bridgewater State's Undergraduate Review, volume 10.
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
