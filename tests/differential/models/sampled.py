"""Models whose successes are sampled. Each of the processes keeps another thing out of its states."""

from math import exp
from random import choice, choices, randint, random, sample, shuffle, uniform

from statesum import edges, grid, require, tiling, weigh


def weighed_dice():
    first, second = randint(1, 6), choices([1, 2, 5], [1, 2, 3])[0]
    weigh(first)
    return first + second >= 7


def pool():
    rolls = [randint(1, 4) for _ in range(3)]
    return sum(sorted(rolls)[1:]) == 6


def several_at_once():
    return sum(choices([0, 1, 2], k=3)) == 3


def draws_after_a_grid(real=True):
    cell = grid(1, 1)[0][0]
    return cell == 1 and (uniform(0, 4) < 1 if real else sample(range(4), 2)[0] == 0)


def birthdays():
    return len({randint(1, 7) for _ in range(3)}) == 2


def history():
    flips = ""
    while not flips.endswith("HH"):
        flips += choice("HT")
    return 4 <= len(flips) <= 7


def window():
    score = 5
    score += randint(1, 40)
    return score % 7 == 0 and randint(1, 2) == 1


def long_loop():
    heads = 0
    for _ in range(18):
        heads += randint(0, 1)
    return heads == 17


def helper():
    def pair():
        return randint(1, 2) + randint(1, 3)

    return pair() == pair()


def cards():
    deck = [1, 1, 2, 3, 4]
    shuffle(deck)
    return deck[0] < deck[2]


def hand():
    return sum(sample(range(6), 3)) == 7


def reals():
    return random() < 0.25 and uniform(2, 4) > 3 and randint(3, 3) == 3


def real_weights():
    face = randint(1, 3)
    weigh(exp(face))


def colors(rows=2, cols=3, wrap=None):
    board = grid(rows, cols, "abc", [1, 2, 3], wrap=wrap, where=lambda row, col: (row, col) != (0, 1))
    require(all(a != b for a, b in board.pairs()))
    weigh(1 + board.cells().count("a") ** 2)


def torus(side=12):
    return not any(a and b for a, b in grid(side, side, weights=[2, 1], wrap="both").pairs())


def pieces(rows=3, cols=3, wrap=None):
    return tiling(rows, cols, ["##", "#"], wrap=wrap).count(1) == 1


def paths(rows=3, cols=3):
    return edges(rows, cols, 1 / 3).is_path((0, 0), (rows - 1, cols - 1))


def endless():
    place = 0
    while place < 3:
        place += choice([-1, 1])
    return True


def hopeless():
    return randint(1, 6) == 7
