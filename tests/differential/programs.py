"""Random models: the same seed always gives the same text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from textwrap import indent

from expressions import ROLES, Writer

IMPORTS = """\
from bisect import bisect_left
from collections import Counter, defaultdict, deque, namedtuple
from copy import deepcopy
from fractions import Fraction
from heapq import merge, nlargest
from itertools import accumulate, combinations, groupby, pairwise, takewhile
from math import comb, floor, gcd
from operator import itemgetter
from random import binomialvariate, choice, choices, getrandbits, randint, random, randrange, sample, shuffle, uniform
from statistics import median_low, mode
from statesum import require, weigh
Pair = namedtuple("Pair", "a b")

class Player:
    step = 1
    def __init__(self, score, step=1):
        self.score, self.step, self.moves = score, step, []
    def play(self):
        self.score += self.step * randint(0, 1)
    def is_ahead(self, other):
        return self.score > other
    def twin(self):
        return Player(self.score)
    def __len__(self):
        return len(self.moves)
    def __lt__(self, other):
        return self.score < other.score
    @property
    def doubled(self):
        return 2 * self.score
    @staticmethod
    def triple(number):
        return 3 * number
"""

# Each with the templates that call it.
HELPERS = [
    ("def roll(sides):\n    return randint(1, sides)", ["@2 roll(2)", "@3 roll(<size>)", "@3 roll(sides=3)"]),
    (
        "def best(a, b=1):\n    face = randint(0, 2)\n    if face > a:\n        return face + b\n    return a",
        ["@3 best(<int> % 3)", "@3 best(1, b=<digit>)"],
    ),
    (
        "def dive(n):\n    if n <= 0 or random() < 0.5:\n        return 0\n    return 1 + dive(n - 1)",
        ["@4 dive(<size>)"],
    ),
    ("def split(n):\n    return n if n < 2 else split(randrange(n)) * 2 + n", ["@4 split(<size>)"]),
    ("def push(items, item):\n    items.append(item)\n    return len(items)", ["push(<list>, <int>)"]),
    ("def odd():\n    face = randint(1, 3)\n    require(face % 2)\n    return face", ["@3 odd()"]),
    ("def biased():\n    side = randint(0, 1)\n    weigh(1 + side)\n    return side", ["@2 biased()"]),
    ("calls = 0\ndef tick():\n    global calls\n    calls += randint(1, 2)\n    return calls", ["@2 tick()"]),
    ("LOG = [1]\ndef log(v):\n    LOG.append(v)\n    return LOG[-2]", ["log(<int>)", "len(LOG)"]),
    ("TABLE = {v: v * v % 5 for v in range(4)}", ["TABLE[<int> % 4]"]),
]

STATEMENTS = [
    "<target> = <draw>", "<target>, <target> = <int>, <int>", "<target>, *_ = <list> + [1]",
    "if (found := <int>) > 1:\n    <target> = found", "if <bool>:\n    return <outcome>", "require(<bool> or <bool>)",
    "weigh(1 + <int> % 3)", "weigh(<int> % 3 / 2)", "print(<target>, @2 randint(0, 1))",
]  # fmt: skip

OUTCOMES = {
    "bool": ["<bool>", "<digest> > 1", "(<digest> + <digest>) % 2 == 0"],
    "int": ["<int>", "<digest>", "<digest> + <int>", "3 * <digest> - <digest>"],
    "fraction": ["<digest> + <fraction>", "<digest> / 3"],
    "pair": ["(<digest>, <digest>)"],
    "mixed": ["(<str>, tuple(<list>), <digest>)"],
}


def last_of(first: bool, last: bool) -> bool:
    """The CPython 3.11.2 of Debian 12 gives `first`, against the language's rule. It does unpack a list rightly."""
    kept, kept = first, last
    return kept


@dataclass(frozen=True)
class Program:
    text: str
    outcome: str  # a key of OUTCOMES


class ProgramWriter(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed), most_runs=2000)
        self.outcome = self.rng.choice(["bool", "bool", "int", "int", "int", "fraction", "pair", "mixed"])
        self.in_loop = False
        self.loops = 0

    def expression(self, kind: str, depth: int) -> str:
        if kind == "digest":
            return self.fill(self.choose(self.digests()) or "x", 0)
        if kind != "outcome":
            return super().expression(kind, depth)
        self.at_end = True
        text = self.fill(self.rng.choice(OUTCOMES[self.outcome]), self.rng.choice([0, 1, 2]))
        self.at_end = False
        return text

    def digests(self) -> list[str]:
        """Integers that each tell something about one variable."""
        lists = [f"sum(i * v for i, v in enumerate({read}, 1))" for read in self.reads("list")]
        return self.reads("int") + lists + [f"int({read})" for read in self.reads("bool")]

    def program(self) -> Program:
        helpers = self.rng.sample(HELPERS, self.rng.choice([0, 0, 1, 2]))
        for _, calls in helpers:
            self.templates["draw"] += calls * 4

        lines = [self.fill("x = <draw>", 0)]
        self.variables["x"] = ROLES["number"]
        names = self.rng.choices([*ROLES, "number", "counter", "counter", "list"], k=self.rng.randint(1, 3))
        for index, name in enumerate(names):
            if start := self.choose(ROLES[name].starts):
                lines.append(self.fill(start.replace("$", f"{name}{index}"), 1))
                self.variables[f"{name}{index}"] = ROLES[name]

        lines += [self.statement(2) for _ in range(self.rng.randint(1, 4))]
        lines.append(self.fill("return <outcome>"))
        model = "def model():\n" + indent("\n".join(lines), "    ")
        return Program("\n".join([IMPORTS, *(text for text, _ in helpers), model]) + "\n", self.outcome)

    def block(self, depth: int) -> str:
        return indent("\n".join(self.statement(depth) for _ in range(self.rng.randint(1, 3))), "    ")

    def statement(self, depth: int) -> str:
        if depth > 0 and self.rng.random() < 0.25 * depth:
            compounds = [self.branch, self.branch, self.short_loop, self.short_loop, self.while_loop, self.long_loop]
            compounds += [self.counted_loop, self.try_statement]
            return self.rng.choice(compounds)(depth - 1)

        name, role = self.rng.choice(list(self.variables.items()))
        choices = [role.changes, role.odd_uses, STATEMENTS, ["if <bool>:\n    break", "if <bool>:\n    continue"]]
        (templates,) = self.rng.choices(choices, [12, 1, 4, 2 * self.in_loop])
        if self.rng.random() < self.fault_rate:
            templates = ["assert <bool> or <bool>", "if <bool> and <bool>:\n    raise ValueError('no')"]
        text = self.fill((self.choose(templates) or "pass").replace("$", name), self.rng.choice([0, 1, 2]))
        return text if last_of(False, True) else re.sub(r"^(\w+), \1 = (.*)$", r"\1, \1 = [\2]", text)

    def branch(self, depth: int) -> str:
        text = self.fill("if <bool>:\n", 1) + self.block(depth)
        if self.rng.random() < 0.2:
            text += self.fill("\nelif <bool>:\n", 1) + self.block(depth)
        return text + ("\nelse:\n" + self.block(depth) if self.rng.random() < 0.4 else "")

    @contextmanager
    def repeated(self, times: int) -> Iterator[None]:
        outside = self.repeats, self.in_loop
        self.repeats, self.in_loop = self.repeats * times, True
        yield
        self.repeats, self.in_loop = outside

    def short_loop(self, depth: int) -> str:
        heads = ["for _ in range(<size>):\n", "for _ in range(2):\n", "for <target> in <list>[:3]:\n"]
        text = self.fill(self.rng.choice([*heads, "for _ in range(<int> % 4):\n"]), 1)
        with self.repeated(2 if "range(2)" in text else 3):
            text += self.block(depth)
        return text + ("\nelse:\n" + self.block(0) if self.rng.random() < 0.2 else "")

    def while_loop(self, depth: int) -> str:
        self.loops += 1
        name = f"tries{self.loops}"
        with self.repeated(3):
            condition = self.fill("<bool>", 1)
            return f"{name} = 0\nwhile {name} < 3 and {condition}:\n    {name} += 1\n{self.block(depth)}"

    def counted_loop(self, depth: int) -> str:
        self.loops += 1
        name = f"done{self.loops}"
        start, test, step = self.rng.choice([("0", "< 2", "+"), ("1", "<= 5 / 2", "+"), ("2", "> 0", "-")])
        with self.repeated(2):
            return f"{name} = {start}\nwhile {name} {test}:\n    {name} {step}= 1\n{self.block(depth)}"

    def try_statement(self, depth: int) -> str:
        risks = ["<target> = 6 // <int>", "<target> = <list>[1]", "<target> = {1: 2}[<int>]", "assert <bool>"]
        risk = self.fill(self.rng.choice([*risks, "if <bool>:\n    raise ValueError('no')"]), 1)
        text = "try:\n" + "\n".join(self.rng.sample([indent(risk, "    "), self.block(depth)], 2))

        kinds = ["ArithmeticError", "LookupError", "(KeyError, ValueError)", "AssertionError as error"]
        for kind in [*self.rng.sample(kinds, self.rng.randint(0, 2)), "(LookupError, ArithmeticError, AssertionError)"]:
            text += f"\nexcept {kind}:\n{self.block(0)}"
        for clause in ("else", "finally"):
            text += f"\n{clause}:\n{indent(self.fill('<target> += 1', 0), '    ')}" if self.rng.random() < 0.3 else ""
        return text

    def long_loop(self, depth: int) -> str:
        """Long enough to be treated as a clock. Most ways to draw leave it, so that its runs stay few."""
        passes = self.rng.randint(17, 24)
        if self.repeats > 1 or self.runs_left < 2 * passes:
            return self.short_loop(depth)

        self.runs_left /= 2 * passes
        leave = self.rng.choice(["break", "break", self.fill("return <outcome>"), "require(False)"])
        chance = self.rng.choice(["randint(0, 1)", "random() < 0.1", "randrange(3) > 0", "x % 3 and choice([0, 1])"])
        exit_test = f"    if {chance}:\n        {leave}"
        index = self.rng.choice(["_", "_", "_", "x"])
        with self.repeated(passes):
            parts = self.rng.sample([exit_test, self.block(depth)], 2)
        return "\n".join([f"for {index} in range({passes}):", *parts])


def write_program(seed: int) -> Program:
    return ProgramWriter(seed).program()
