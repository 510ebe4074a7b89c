# Answers from CPython, by brute force. Methods that draw are reached through `super`, a diamond, a property and `with`.
#> dist :duel => {0: 1/8; 1: 1/8; 2: 1/4; 3: 1/4; 4: 1/8; 5: 1/8}
#> mean :dealt => 2
#> prob :best_is_first => 1/2
#> mean :caught => 3/2
import random
from abc import ABC, abstractmethod


class Die(ABC):
    @abstractmethod
    def roll(self):
        return random.randint(0, 1)

    @property
    def twice(self):
        return lambda: self.roll() + self.roll()


class Doubled(Die):
    def roll(self):
        return 2 * random.randint(0, 1) + super().roll()


class Lucky(Die):
    def roll(self):
        return 2 * random.randint(0, 1) + super().roll()


class Both(Doubled, Lucky):
    pass


def duel():
    return Both().roll()


class Shoe:
    def __init__(self):
        self.left = 4

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return random.randint(0, 1)


def dealt():
    return sum(Shoe())


class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def __lt__(self, other):
        return self.rank < other.rank


def best_is_first():
    hand = [Card(1, "a"), Card(2, "b"), Card(2, "c")]
    random.shuffle(hand)
    return sorted(hand)[-1].suit == "b"


class Quiet:
    def __enter__(self):
        return 3

    def __exit__(self, kind, value, trace):
        return True


def caught():
    result = 0
    with Quiet() as three:
        result = three // random.randint(0, 1)
    return result
