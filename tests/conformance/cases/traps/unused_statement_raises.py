# Statements that look harmless. Answers: CPython.
#> mean :formats_in_place => 1 or refused
#> mean :missing_item => exit 2
#> mean :maps_by_number => exit 2
#> mean :prints_to_name => exit 2 "AttributeError"
#> mean :target_too_soon => exit 2
#> mean :no_maximum => exit 2 "TypeError"
#> mean :name_of_text => exit 2
from collections import defaultdict, deque
from random import randint


def formats_in_place():
    table = defaultdict(int)
    passes = heads = 0
    while passes < 3 - len(table):
        heads += randint(0, 1)
        passes += 1
        text = "%(a)s"
        text %= table
    return heads


def missing_item():
    text = "{0[0]}".format([])
    return randint(0, 1)


def maps_by_number():
    top = 3
    items = list(map(top, [1]))
    return randint(0, 1)


def prints_to_name():
    toss = randint(0, 1)
    print(toss, file="log.txt")
    return toss


def target_too_soon():
    items = [b for a in [1] if b for b in [1]]
    return randint(0, 1)


def no_maximum():
    size = deque([1]).maxlen + 1
    return randint(0, 1)


def name_of_text():
    name = "ab".__name__
    return randint(0, 1)
