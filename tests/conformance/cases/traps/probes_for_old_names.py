# A `try` that probes for a name which Python 3 or numpy 2 has dropped does not find it. Answers: CPython 3.11.
#> mean :at_the_top => 6
#> mean :in_the_model => 9
#> mean :with_a_stand_in => 1
#> mean :catching_everything => 9 or refused
import time
from random import randint

import numpy as np

try:
    start = time.clock()
    SIDES = 2
except AttributeError:
    SIDES = 3

try:
    np.float
    BONUS = 0
except AttributeError:
    BONUS = 4

try:
    raw_input
except NameError:
    raw_input = len


def at_the_top():
    return randint(1, SIDES) + BONUS


def in_the_model():
    try:
        return sum(xrange(randint(1, 3)))
    except NameError:
        return 9


def with_a_stand_in():
    return raw_input([randint(1, 2)])


def catching_everything():
    try:
        return sum(xrange(randint(1, 3)))
    except Exception:
        return 9
