# A cached function is given a tuple of cards that equals an earlier key. Answer: 10 with chance 1/6, by hand.
#> mean => 5/3
from functools import cache
from random import sample


def cache_key_of_cards():
    prize = 10

    @cache
    def value(pair):
        return prize

    value((1, 2))
    prize = 0
    a, b = sample([1, 2, 3], 2)
    return value((a, b))
