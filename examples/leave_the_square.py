# How many steps does a walk from the center take to reach the edge of a square?
from random import choice


def leave_the_square(side=30):
    x = y = side // 2
    steps = 0
    while 0 < x < side and 0 < y < side:
        dx, dy = choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        x, y = x + dx, y + dy
        steps += 1
    return steps
