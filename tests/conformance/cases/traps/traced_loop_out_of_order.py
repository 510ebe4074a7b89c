# A traced loop may take its items in another order, where the first of a tie must still win. Answers: CPython.
#> prob :after_sorting --without racing => 4651/7776
#> prob :over_counter --without racing => 1/6
#> marginals :short_sorted_list --without racing => 0 1 {1: 1/3; 2: 2/3}
from collections import Counter
from random import randint


def after_sorting():
    rolls = sorted(randint(1, 6) for _ in range(5))
    return max({roll} for roll in rolls) == {1}


def over_counter():
    counts = Counter(randint(1, 6) for _ in range(5))
    return max({face} for face in counts) == {6}


def short_sorted_list():
    rolls = sorted([randint(1, 2), randint(1, 2)])
    return rolls[0] == 1
