# A player learns what `sees=` and the options show, no more and no less. Answers: by hand.
#> prob :order_is_seen --maximize => 1
#> prob :origin_is_not_seen --maximize => 1/2
#> prob :card_is_turned --maximize => 1
#> prob :options_are_seen --maximize => 1
#> prob :remembers --maximize => 1
#> prob :kept_uniform --maximize => 3/4
#> prob :after_rejections --maximize => 2/3
#> prob :class_is_seen --maximize => 1
#> prob :type_is_seen --maximize => 1
#> prob :tells_apart pair=0..3 --maximize => 1/2, 1/2, 1, 1
#> prob :receiver_is_not_seen --maximize => 1/2
#> mean :options_from_iterators --maximize => 7
#> prob :uniform_in_view --maximize => exit 2 "random()"
#> prob :endless --maximize => exit 2 "bound on the number of decisions"
#> prob :two_players --maximize => exit 2 "one player"
#> prob :shuffled_in_the_open --maximize => exit 2 "sees="
#> prob :third_player --maximize => exit 2 "0 or 1"
from collections import Counter, OrderedDict, deque
from enum import Enum
from random import randint, random, shuffle

from statesum import EVERYTHING, decide


def order_is_seen():
    coin, row = randint(0, 1), []
    row.append(coin)
    row.append(1 - coin)
    return sum(row) == 1 and decide([0, 1], sees=tuple(row)) == coin


def origin_is_not_seen():
    coin = randint(0, 1)
    if coin:
        row = [1]
        row.append(2)
    else:
        row = [1, 2]
    randint(0, 1)
    return sum(row) == 3 and decide([0, 1], sees=row) == coin


def card_is_turned():
    deck, burnt = [0, 1], []
    shuffle(deck)
    burnt.append(deck.pop())
    return decide([0, 1], sees=burnt) == deck[0]


def options_are_seen():
    prize = randint(0, 1)
    return decide([prize, 2, 3], sees=None) == prize


def remembers():
    coin = randint(0, 1)
    decide(["look"], sees=coin)
    return decide([0, 1], sees=None) == coin


def kept_uniform():
    x = random()
    return decide([False, True], sees=x < 1 / 2) == (x < 3 / 4)


def after_rejections():
    decide([0, 1], sees=None)
    face = 6
    while face > 3:
        face = randint(1, 6)
    return decide([1, 2, 3], sees=face % 2) == face


class Goblin:
    def __init__(self, hp):
        self.hp = hp

    def strength(self):
        return self.hp


class Troll(Goblin):
    pass


class Move(Enum):
    WAIT = 1
    STRIKE = 2


def class_is_seen():
    monster = Goblin(3) if randint(0, 1) else Troll(3)
    return decide([False, True], sees=monster) == isinstance(monster, Troll)


def type_is_seen():
    coin = randint(0, 1)
    return decide([0, 1], sees=deque([1, 2]) if coin else (1, 2)) == coin


def tells_apart(pair=0):
    coin = randint(0, 1)
    sights = [
        ({1: 2, 3: 4}.keys(), {3: 4, 1: 2}.keys()),
        (Counter(a=1, b=0), Counter(a=1)),
        ({1: 2}.keys(), [1]),
        (OrderedDict(a=1, b=2), OrderedDict(b=2, a=1)),
    ]
    return decide([0, 1], sees=sights[pair][coin]) == coin


def receiver_is_not_seen():
    coin = randint(0, 1)
    return decide([Goblin(coin).strength, Goblin(1 - coin).strength], sees=None)() == 1


def options_from_iterators():
    try:
        return decide(x for x in [1, 2]) + decide(reversed([1, 3]), sees=None) + decide(Move).value
    except ValueError:
        return 0


def uniform_in_view():
    x = random()
    return decide([False, True], sees=[x]) == (x < 1 / 2)


def endless():
    while decide([0, 1], sees=None) != randint(0, 1):
        pass
    return True


def two_players():
    return decide([0, 1], sees=None) == decide([0, 1], player=1, sees=None)


def shuffled_in_the_open():
    deck = [0, 1]
    shuffle(deck)
    return decide([0, 1], sees=EVERYTHING) == deck[0]


def third_player():
    return decide([0, 1], player=2) == 1
