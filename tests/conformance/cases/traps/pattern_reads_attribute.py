# A field of a format pattern reads an attribute, or runs a property or `__getitem__`. Answers: CPython.
#> prob :reads --outcome 'text == "6"' => 1/6
#> prob :reads_deep --outcome 'text == "6"' => 1/6
#> mean :burns => 3/2
#> mean :indexes => 3/2 or refused
from random import choice, randint


class Deck:
    def __init__(self):
        self.cards = [1, 2, 3]

    @property
    def top(self):
        return self.cards.pop()

    def __getitem__(self, key):
        return self.cards.pop()


def reads():
    deck = Deck()
    deck.score = randint(1, 6)
    text = "{0.score}".format(deck)
    return text


def reads_deep():
    deck, other = Deck(), Deck()
    deck.other = other
    other.score = randint(1, 6)
    pattern = "{0.other.score}"
    text = pattern.format(deck)
    return text


def burns():
    deck = Deck()
    print("burned {0.top}".format(deck))
    return choice(deck.cards)


def indexes():
    deck = Deck()
    print("burned %(top)s" % deck)
    return choice(deck.cards)
