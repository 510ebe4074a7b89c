"""Classes, records, `match` and `with` against CPython."""

import pytest

from expression_checks import check_expression

CLASSES = """
import random
from abc import ABC, ABCMeta, abstractmethod
from functools import cached_property, total_ordering, cmp_to_key
from typing import Generic, List, Optional, TypeVar

T = TypeVar("T")
Row = List[Optional[int]]

class A:
    sides = 6
    def __init__(self, n=1): self.n = n
    def who(self): return ["A"]
    @classmethod
    def make(cls): return cls(7)
    @staticmethod
    def twice(v): return 2 * v
    @property
    def size(self): return self.n
    @size.setter
    def size(self, v): self.n = max(v, 0)
    @property
    def adder(self): return lambda v: v + self.n
    @cached_property
    def once(self):
        self.n += 1
        return self.n
class B(A):
    def who(self): return ["B"] + super().who()
class C(A):
    sides = 8
    def __init__(self, n=2):
        super(C, self).__init__(n + 1)
    def who(self): return ["C"] + super().who()
    @classmethod
    def make(cls): return super().make().n, cls.__name__
class D(B, C):
    def who(self): return ["D"] + super().who()
class Bare(object):
    def __init__(self): super().__init__()

class Shape(ABC):
    @abstractmethod
    def area(self): return 1
    @property
    @abstractmethod
    def name(self): pass
class Half(Shape):
    def area(self): return super().area() + 1
class Whole(Half):
    name = "whole"
class Meta(metaclass=ABCMeta):
    @abstractmethod
    def f(self): pass

class Box(Generic[T]):
    __slots__ = ("item",)
    def __init__(self, item): self.item = item
    def __call__(self, v, by=1): return self.item * v * by

@total_ordering
class Card:
    def __init__(self, rank, suit="s"): self.rank, self.suit = rank, suit
    def __eq__(self, other): return self.rank == other.rank if isinstance(other, Card) else NotImplemented
    def __lt__(self, other): return self.rank < other.rank if isinstance(other, Card) else NotImplemented
    def __repr__(self): return f"{self.rank}{self.suit}"
    def __neg__(self): return Card(-self.rank)
    def __abs__(self): return abs(self.rank)
    def __int__(self): return self.rank
    def __add__(self, other): return NotImplemented
    def __radd__(self, other): return other + self.rank
def hand(): return [Card(3), Card(1), Card(3, "h"), Card(2), Card(1, "h")]

class Deck:
    def __init__(self): self.cards = [4, 5, 6]
    def __len__(self): return len(self.cards)
    def __getitem__(self, index): return self.cards[index]
    def __delitem__(self, index): del self.cards[index]
class Down:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if self.n == 0: raise StopIteration
        self.n -= 1
        return self.n
class Pair:
    def __iter__(self):
        yield 1
        yield 2

limit = 2
class Table:
    limit = limit + 1
    squares = []
    for i in range(limit): squares.append(i * i)
    if limit > 5: big = True
    else: small = True
    low, high = 1, 9
    del i
    class Inner:
        depth = 2

class Guard:
    def __init__(self, log, swallows=False): self.log, self.swallows = log, swallows
    def __enter__(self):
        self.log.append("in")
        return 5
    def __exit__(self, kind, value, trace):
        self.log.append(kind is None)
        return self.swallows
def guarded(divisor, swallows):
    log = []
    try:
        for _ in range(2):
            with Guard(log) as v, Guard(log, swallows):
                if divisor == 2: continue
                if divisor == 3: return log
                log.append(v // divisor)
    except ZeroDivisionError:
        log.append("raised")
    return log

def after(value, change):
    change(value)
    return value
def unpacked(items):
    a, *b = items
    c, d = Pair()
    return a, b, c, d
def shortened(deck):
    del deck[0]
    return list(deck)
"""

ABOUT_CLASSES = [
    "(D().who(), D().n, D.sides, B.sides, D.make(), B.make().n, D.twice(2), D().twice(3), A.who(D()), Bare() is None)",
    "(isinstance(D(), (Deck, C)), isinstance(A(), B), issubclass(D, A), issubclass(bool, int), isinstance(A, type))",
    "[isinstance(v, (list, str)) for v in ([], 'a', (), {}, None, 2, A())], isinstance(2.5, (int, float))",
    "isinstance(len('ab'), int), isinstance(True, int), isinstance(0.5, float), isinstance(1, float), type(3) is int",
    "type(D()).__name__, D().__class__.__name__, type([]) == list, type({}) is dict, type('').__name__, "
    "type(None).__name__",
    "after(D(), lambda d: setattr(d, 'size', -4)).n, A(3).adder(4), [(a.once, a.once) for a in [A()]]",
    "setattr(A(), 'adder', 1)", "A().missing",
    "getattr(A(), 'missing', 5), getattr(D(), 'who')(), hasattr(D(), 'size')",
    "[hasattr(v, '__len__') for v in ([], 3, Deck(), A())], hasattr(3, 'rank'), hasattr('', 'upper')",
    "[callable(v) for v in (A, A(), Box(1), len, A().who, 3)], Box[int](2)(3, by=2)", "setattr(Box(1), 'other', 1)",
    "Shape()", "Half()", "Meta()", "Whole().area(), Whole().name, isinstance(Whole(), Shape)",
    "sorted(hand()), sorted(hand(), reverse=True), max(hand()), min(hand()), sorted([1, 3, 2], key=Card)",
    "Card(2) in hand(), hand().index(Card(1)), hand().count(Card(3)), after(hand(), lambda h: h.remove(Card(2)))",
    "hand() == hand(), [(Card(1), 2)].index((Card(1, 'x'), 2)), (Card(1), 2) < (Card(1), 3), "
    "{1: Card(1)} != {1: Card(2)}",
    "[(a <= b, a > b, a >= b, a != b) for a, b in zip(hand(), hand()[::-1])], Card(1) == 1", "Card(1) < 1",
    "-Card(2), abs(Card(-2)), int(Card(4)), sum(hand())", "Card(1) + Card(2)", "~Card(1)",
    "str({1: [Card(1)], 2: (Card(2),)}), '%s|%4r|%d%%' % (Card(1), Card(2), 3), '{}|{c.rank:>3}|{{'.format(hand(), "
    "c=Card(5))",
    "list(Deck()), 5 in Deck(), list(reversed(Deck())), sum(Deck()), shortened(Deck()), unpacked(Deck()), max(Deck())",
    "list(Down(3)), next(Down(2)), next(Down(0), 'end'), [*Pair()], dict(zip(Pair(), Down(5))), 2 in Pair(), "
    "sorted(Down(3))",
    "next(Down(0))", "list(A())", "set(Pair()), tuple(enumerate(Pair())), any(Down(1)), ','.join(map(str, Pair()))",
    "Table.limit, Table.squares, Table.small, Table.high, Table.Inner.depth, hasattr(Table, 'big'), hasattr(Table, "
    "'i')",
    "[guarded(d, s) for d in range(4) for s in (False, True)]",
    "sorted(range(9), key=cmp_to_key(lambda a, b: (a * 5 + b * 3) % 7 - 3))",
]  # fmt: skip

RECORDS = """
import copy
from collections import Counter, OrderedDict, namedtuple
from dataclasses import InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, replace
from enum import Enum, IntEnum, auto, unique
from typing import ClassVar, NamedTuple

@unique
class Suit(Enum):
    CLUBS = auto()
    HEARTS = auto()
    SPADES = 7
    @property
    def is_red(self): return self is Suit.HEARTS
    @classmethod
    def black(cls): return [suit for suit in cls if not suit.is_red]
class Rank(IntEnum):
    NONE = 0
    TWO = 2
    DEUCE = 2
    TEN = 10
class Side(str, Enum):
    HEADS = "h"
    TAILS = "t"
class Die(Enum):
    SMALL = (4, [1])
    LARGE = (8, [2])
    def __init__(self, sides, bonus): self.sides = sides
Way = Enum("Way", "UP DOWN")

@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: str = "s"
@dataclass
class Player:
    count: ClassVar[int] = 0
    name: str
    hand: list = field(default_factory=list, repr=False)
    bonus: InitVar[int] = 0
    score: int = field(default=0, compare=False)
    def __post_init__(self, bonus): self.score += bonus
@dataclass
class Dealer(Player):
    limit: int = field(default=17, kw_only=True)
@dataclass(slots=True)
class Team:
    lead: Card
    others: list
@dataclass(frozen=True)
class Odd:
    n: int
    double: int = field(init=False)
    def __post_init__(self): object.__setattr__(self, "double", 2 * self.n)
    def __lt__(self, other): return self.n % 3 < other.n % 3

Point = namedtuple("Point", "x y", defaults=[0])
class Step(NamedTuple):
    dx: int
    dy: int = 1
    def __add__(self, other): return Step(self.dx + other.dx, self.dy + other.dy)
    def __lt__(self, other): return self.dy < other.dy
class Spot(Point):
    def norm(self): return abs(self.x) + abs(self.y)

def kind_of(value):
    match value:
        case None | True: return "constant"
        case 0 | -1 | "zero": return "literal"
        case Suit.CLUBS | Rank.TEN: return "member"
        case Point(x=0, y=y) if y > 0: return "axis", y
        case Card(rank, "s" | "c" as suit): return "black", rank, suit
        case Player(name=str() as name, hand=[first, *_]): return name, first
        case []: return "empty"
        case [1, *middle, 3]: return middle
        case (a, b) if a == b: return "pair"
        case [(a, _) | [_, _, a], *_]: return "nested", a
        case {"k": [v], **rest}: return v, rest
        case str(text): return text
        case other: return "other"

def after(value, change):
    change(value)
    return value
def apart(value):
    shallow, deep = copy.copy(value), copy.deepcopy(value)
    value.others[0].append(1)
    deep.others[1].append(2)
    return shallow, deep
"""

ABOUT_RECORDS = [
    "list(Suit), len(Suit), Suit(7), Suit['HEARTS'].value, Suit.SPADES.name, Suit.black(), str(Suit.CLUBS), "
    "f'{Suit.CLUBS:>12}'",
    "Suit(5)", "Suit['X']", "Suit.CLUBS < Suit.HEARTS", "Suit.CLUBS + 1", "setattr(Suit.CLUBS, 'value', 3)",
    "Suit.CLUBS == 1, Suit.CLUBS != Suit.HEARTS, Suit.CLUBS in Suit, bool(Suit.CLUBS), list(Suit.__members__), "
    "list(reversed(Suit))",
    "list(Rank), Rank.DEUCE, Rank.TWO + Rank.TEN, 3 * Rank.TWO, -Rank.TEN, Rank.TWO < 3, max(Rank), sum(Rank), "
    "bool(Rank.NONE)",
    "[5, 6, 7][Rank.TWO], {2: 'a'}[Rank.TWO], list(range(Rank.TWO)), int(Rank.TEN), isinstance(Rank.TWO, int), "
    "f'{Rank.TEN:3d}'",
    "any((Rank.NONE,)), Rank.TWO in range(3), sorted([Rank.TEN, 3, Rank.TWO]), '%d %s' % (Rank.TWO, Suit.CLUBS)",
    "Side.HEADS == 'h', Side('t'), Side.HEADS.upper(), '-'.join(Side), Side.HEADS + 'x', {'h': 1}[Side.HEADS], "
    "str(Side.HEADS)",
    "Die.LARGE.sides, Die.SMALL.value, {Die.SMALL: 1}, list(Way), Way.UP.value, Way(2) is Way.DOWN, "
    "type(Way.UP) is Way",
    "Counter([Suit.CLUBS, Card(1), Point(1), Card(1), (1, 0), Suit.CLUBS]).most_common(), len({Card(1), Card(1), "
    "Card(2)})",
    "Card(1), Card(2, suit='h') > Card(2, 'c'), Card(1) == (1, 's'), sorted([Card(3), Card(1)]), replace(Card(1), "
    "suit='d')",
    "setattr(Card(1), 'rank', 2)", "Card()", "Card(1, 2, 3)", "Card(1, rank=2)", "Card(1) < Odd(1)",
    "Player('a') < Player('b')",
    "Player('a', bonus=2), Player('a', [], 1) == Player('a'), Player('a').hand is Player('b').hand, Dealer('d', "
    "limit=3)",
    "Player('a') == Dealer('a'), Player('a') in [Player('b'), Player('a')], [f.name for f in fields(Dealer)], "
    "is_dataclass(Card)",
    "asdict(Team(Card(1), [Card(2), Point(1)])), astuple(Team(Card(1), [Card(2)]))", "setattr(Team(1, 2), 'other', 3)",
    "Odd(2), sorted([Odd(5), Odd(4), Odd(1), Odd(3)]), max(Odd(1), Odd(4)), {Odd(1): 2}[Odd(1)]",
    "Point(1), Point(y=2, x=3)[0], Point(1, 2) == (1, 2), Point(1) + (2,), len(Point(1)), Point._make([4, 5]), "
    "Point._fields",
    "Point(1)._replace(y=5), Point(1)._asdict(), [x + y for x, y in [Point(1, 2)]], Point(1).index(0), "
    "'%d %d' % Point(1)",
    "Point()", "Point(1).z", "Point(1, z=1)",
    "Spot(-1, 2).norm(), Spot(1), isinstance(Spot(1), (Point,)), isinstance(Spot(1), tuple)",
    "Step(1) + Step(2, 3), min(Step(1, 5), Step(2, 0)), max(Step(1, 5), Step(2, 0)), sorted([Step(1, 5), Step(2, "
    "0)]), dict([Step(1)])",
    "[kind_of(v) for v in (None, True, False, -1, 'zero', Suit.CLUBS, 10, Point(0, 2), Point(0), Card(3), Card(3, "
    "'h'), 5)]",
    "[kind_of(v) for v in (Player('p', [4]), Player('p'), (), [1, 3], range(1, 4), [[7, 8]], [(1, 2, 9), 0], 'ab', "
    "{'k': [1], 2: 3})]",
    "apart(Team(Card(1), [[]] * 2)), copy.deepcopy({Suit.CLUBS: [Card(1)]}), copy.copy(Point(1))",
    "list(after(OrderedDict(a=1, b=2, c=3), lambda d: d.move_to_end('c', last=False)).items()), OrderedDict(a=1, "
    "b=2).popitem(False)",
    "OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == dict(b=2, a=1), "
    "isinstance(OrderedDict(), dict)",
]  # fmt: skip

DOUBTFUL = [
    "isinstance(4 / 2, int)", "type(2.0).__name__", "Card(1) is Card(1)", "{Player('a'): 1}", "Player('a').__dict__",
    "2 in Rank", "hasattr(Point(1), '_asdict')", "hasattr(Suit, 'mro')", "hasattr([], 'sort')", "hash(Card(1)) * 0",
    "hasattr(Card(1), '__dataclass_fields__')", "setattr(Spot(1), 'z', 1)", "isinstance(Card(1), NamedTuple)",
]  # fmt: skip


@pytest.mark.parametrize("expression", ABOUT_CLASSES)
def test_classes_do_what_they_do_in_cpython(tmp_path, expression):
    check_expression(tmp_path, CLASSES, f"({expression})")


@pytest.mark.parametrize("expression", ABOUT_RECORDS)
def test_records_and_patterns_do_what_they_do_in_cpython(tmp_path, expression):
    check_expression(tmp_path, RECORDS, f"({expression})")


@pytest.mark.parametrize("expression", DOUBTFUL)
def test_what_cannot_be_told_is_right_or_refused(tmp_path, expression):
    check_expression(tmp_path, RECORDS, expression, may_be_refused=True)
