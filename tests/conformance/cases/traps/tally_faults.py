# The entries that an outcome does not read still raise. Answers: CPython, and 1/6 for each roll.
#> mean :filled_too_short --outcome "counts[1]" => exit 2 "KeyError"
#> mean :spelled_out --outcome "counts[1]" => exit 2 "KeyError"
#> mean :by_a_helper --outcome "counts[1]" => exit 2 "zero"
#> mean :filled --outcome "counts[1]" => 500
#> mean :started_when_missing --outcome "counts.get(1, 0)" => 500
from collections import Counter
from random import randint


def filled_too_short():
    counts = {}
    for face in range(6):
        counts[face] = 0
    for _ in range(2):
        counts[randint(1, 6)] += 1


def spelled_out():
    counts = {1: 0, 2: 0}
    for _ in range(2):
        face = randint(1, 3)
        counts[face] = counts[face] + 1


def share(face):
    return 1 / (face - 3)


def by_a_helper():
    counts = Counter()
    for _ in range(2):
        face = randint(1, 6)
        counts[face] += share(face)


def filled():
    counts = {}
    for face in range(1, 7):
        counts[face] = 0
    for _ in range(3000):
        counts[randint(1, 6)] += 1


def started_when_missing():
    counts = {}
    for _ in range(3000):
        face = randint(1, 6)
        if face not in counts:
            counts[face] = 0
        counts[face] += 1
