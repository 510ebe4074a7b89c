# Where does a Monopoly token stand in the long run? (Project Euler 84)
from random import choice, choices, randint

GO, JAIL, GO_TO_JAIL = 0, 10, 30
CHANCE, COMMUNITY_CHEST = (7, 22, 36), (2, 17, 33)
RAILROADS, UTILITIES = (5, 15, 25, 35), (12, 28)


def next_of(targets, square):
    return min(targets, key=lambda target: (target - square) % 40)


def land_on(square):
    if square in CHANCE:
        railroad, utility = next_of(RAILROADS, square), next_of(UTILITIES, square)
        square = choice([GO, JAIL, 11, 24, 39, 5, railroad, railroad, utility, square - 3] + [square] * 6)
    if square in COMMUNITY_CHEST:
        square = choices([GO, JAIL, square], [1, 1, 14])[0]
    return JAIL if square == GO_TO_JAIL else square


def monopoly(sides=6, rolls=100):
    square, doubles = GO, 0
    for _ in range(rolls):
        first, second = randint(1, sides), randint(1, sides)
        doubles = doubles + 1 if first == second else 0
        if doubles == 3:
            square, doubles = JAIL, 0
        else:
            square = land_on((square + first + second) % 40)
    return square
