# Three runners race to the goal. A die says who moves, and whether by one step or two. Does the first win clearly?
from random import randrange


def race(goal=100):
    a = b = c = 0
    while a < goal and b < goal and c < goal:
        roll = randrange(6)
        if roll < 2:
            a += 1 + roll
        elif roll < 4:
            b += roll - 1
        else:
            c += roll - 3
    return a > b + 1 and a > c + 1
