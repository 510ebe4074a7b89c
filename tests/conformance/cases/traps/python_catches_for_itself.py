# What a print raises is caught by `hasattr`, by `getattr` or by a loop. Answers: CPython.
#> prob :is_armed => 1/2
#> mean :with_default => 1/2
#> mean :by_index => 3/2
from random import randint


class Player:
    @property
    def armed(self):
        print(self.weapon)
        return 1


class Row:
    def __init__(self, items):
        self.items = items

    def __getitem__(self, index):
        print(self.items[index])
        if index > 5:
            raise IndexError
        return 1


def player():
    one = Player()
    if randint(0, 1):
        one.weapon = "sword"
    return one


def is_armed():
    return hasattr(player(), "armed")


def with_default():
    return getattr(player(), "armed", 0)


def by_index():
    return sum(Row([0] * randint(1, 2)))
