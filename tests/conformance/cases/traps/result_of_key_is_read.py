# What a key or a test gives is compared or tested by the built-in, which so reads it. Answers: CPython.
#> mean :best_hand --outcome result => 5/12
#> mean :full_hands --outcome result => 1/2
#> mean :rows_are_views => 11/2
#> mean :first_power => 11/2
from random import randint

import numpy as np

TABLE = np.zeros((2, 2), dtype=int)
ROWS = []
ROWS.extend(TABLE)
ROWS[0][0] = 5
SQUARE = np.zeros((2, 2), dtype=int)
np.linalg.matrix_power(SQUARE, 1)[0, 0] = 5


def best_hand():
    hands = [[], []]
    hands[0].append(randint(1, 6))
    hands[1].append(randint(1, 6))
    return max(range(2), key=lambda player: hands[player])


def full_hands():
    hands = [[], []]
    if randint(0, 1):
        hands[1].append(1)
    return len(list(filter(lambda player: hands[player], range(2))))


def rows_are_views():
    return int(TABLE[0, 0]) + randint(0, 1)


def first_power():
    return int(SQUARE[0, 0]) + randint(0, 1)
