# What is shared, or read only part of the way, stays so when draws are traced. Answers: by hand, and CPython.
#> mean :first_of_filtered --without racing => 1
#> mean :first_of_filtered n=60 => 1
#> mean :looked_up --without racing => 1
#> prob :best_is_first --without racing => 7/12 or refused
#> count :stops_early --without racing => 3
#> prob :stops_before_fault --without racing => 0
#> mean :copied_twice --without racing => 2
import copy
from collections import namedtuple
from random import randint

Player = namedtuple("Player", "score name")


def first_of_filtered(n=3):
    bins = [[] for _ in range(n)]
    are_open = [randint(0, 1) for _ in range(n - 1)] + [1]
    first = [each for each, is_open in zip(bins, are_open) if is_open][0]
    for each in bins:
        each.append(1)
    return len(first)


def looked_up():
    bins = {0: [], 1: []}
    chosen = max(bins.get(randint(0, 1)), [])
    for each in bins.values():
        each.append(1)
    return len(chosen)


def best_is_first():
    players = [Player(randint(1, 6), name) for name in range(2)]
    return max(players, key=lambda player: player.score) is players[0]


def stops_early():
    return not {0}.isdisjoint(randint(0, 1) for _ in range(3))


def stops_before_fault():
    x = randint(0, 1)
    return {1}.isdisjoint(1 // each for each in (1, x))


def copied_twice():
    x = randint(0, 1)
    part = [1, 1][x : x + 1]
    copies = copy.deepcopy([part, part])
    copies[0].append(3)
    return len(copies[1])
