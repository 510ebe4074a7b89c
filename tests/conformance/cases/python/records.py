# Answers from CPython, by brute force, and for the long loops from the binomial law. Records are keys and outcomes, and
# equal ones merge.
#> dist :weather => {Sky.CLEAR: 5/8; Sky.RAIN: 3/8}
#> dist :square => {Square(x=0, y=2): 1/4; Square(x=1, y=1): 1/2; Square(x=2, y=0): 1/4}
#> prob :returns n=4 => 9/64
#> prob :returns n=20 => 2133423721/68719476736
#> prob :pair => 3/7
#> mean :tossed n=4 => 2
#> mean :tossed n=1000 => 500
#> mean :scored n=3 => 6
#> mean :scored n=1000 => 2000
#> dist :defined_late => {1: 1/4; 2: 1/2; 3: 1/4}
import random
from collections import Counter, namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum

Card = namedtuple("Card", "rank suit")
Point = namedtuple("Point", "x y")


class Sky(Enum):
    CLEAR = "clear"
    RAIN = "rain"

    def __repr__(self):
        return f"Sky.{self.name}"


NEXT = {Sky.CLEAR: [Sky.CLEAR, Sky.RAIN], Sky.RAIN: [Sky.CLEAR] * 3 + [Sky.RAIN]}


def weather():
    sky = Sky.CLEAR
    for _ in range(2):
        sky = random.choice(NEXT[sky])
    return sky


@dataclass(frozen=True)
class Square:
    x: int = 0
    y: int = 0


def square():
    at = Square()
    for _ in range(2):
        at = replace(at, x=at.x + 1) if random.random() < 0.5 else replace(at, y=at.y + 1)
    return at


def returns(n):
    at = Point(0, 0)
    for _ in range(n):
        match random.choice("NESW"), at:
            case "N" | "S" as way, Point(x, y):
                at = Point(x, y + (1 if way == "N" else -1))
            case way, (x, _):
                at = at._replace(x=x + (1 if way == "E" else -1))
    return at == (0, 0)


def pair():
    deck = [Card(rank, suit) for rank in range(2) for suit in "abcd"]
    random.shuffle(deck)
    return len({card.rank for card in deck[:2]}) == 1


def tossed(n):
    skies = []
    for _ in range(n):
        skies.append(random.choice(list(Sky)))
    return skies.count(Sky.RAIN)


@dataclass
class Player:
    name: str
    score: int = 0
    log: list = field(default_factory=list)


def scored(n):
    player = Player("a")
    for _ in range(n):
        player.score += random.randint(1, 3)
    return player.score


def defined_late():
    first = random.randint(0, 1)

    class Step(IntEnum):
        SHORT = 1
        LONG = 2

    return Counter([random.choice(list(Step))]).most_common()[0][0] + first
