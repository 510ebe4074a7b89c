# A number is divided by a uniform, which is no scaling of it. Answers: by hand.
#> prob :is_slow --without racing => 2/3 or refused
#> prob :shifted --without racing => 1/4 or refused
from random import random, uniform


def is_slow():
    return 100 / uniform(30, 60) > 2


def shifted():
    return 1 / (1 + random()) > 0.8
