"""The rules that the manual gives for each question, on models small enough to work out by hand."""

import json
import shlex
from fractions import Fraction

import pytest

MODELS = """
from math import sqrt
from random import choice, randint, random, shuffle
from statesum import *

def die(n=6):
    return randint(1, n)

def coin(p=1 / 3):
    return random() < p

def pair():
    return randint(1, 2), randint(1, 3)

def same():
    return choice([1, 1.0, True, 1 / 2])

def silent():
    require(randint(1, 3) > 1)

def heavy():
    x = randint(0, 2)
    weigh(x)
    return True

def nothing():
    require(randint(1, 2) == 3)
    return True

def root():
    return sqrt(randint(1, 2))

def waiting():
    tosses = 1
    while randint(0, 1):
        tosses += 1
    return tosses

def diverging():
    while randint(0, 1):
        weigh(2)
    return True

def trapped():
    stuck = randint(1, 4) == 1
    steps = 0
    while stuck or randint(0, 1):
        steps += randint(1, 1 + stuck)
    return steps

def frozen():
    stuck = randint(1, 4) == 1
    while stuck:
        randint(0, 1)
    return True

def weather(n=3):
    wet = False
    for _ in range(n):
        wet = randint(1, 4) <= (2 if wet else 1)
    return wet

def blinker(n=3):
    x = 0
    for _ in range(n):
        x = (x + choice([-1, 1])) % 4
    return x % 2 == 1

def heads(n=3):
    return sum(randint(0, 1) for _ in range(n))

def gas(n=3):
    for x in grid(1, 2 * n + 1).cells():
        weigh(1 + x)

def reroll():
    face = randint(1, 4)
    return face if decide(["keep", "again"]) == "keep" else randint(1, 4)

def spoiled(by="require"):
    cards = [1, 2]
    held = random() if by == "random" else 0
    if by == "shuffle":
        shuffle(cards)
    pick = decide([0, 1])
    if by == "require":
        require(randint(0, 1))
    if by == "weigh":
        weigh(randint(1, 2))
    return cards[pick] + (held < 1 / 2)

def board(m=2, n=3, wrap=None):
    return not any(a and b for a, b in grid(m, n, wrap=wrap).pairs())

def holed():
    return sum(grid(1, 3, where=lambda r, c: c != 1).cells()) > 0

def floor(tiles=("##",), rotate=True, reflect=True):
    tiling(2, 3, tiles, rotate=rotate, reflect=reflect)

def path():
    return edges(2, 2).is_path()

def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1

def sized(calls=1, bits=1, items=1):
    return depth(calls) + (1 << bits - 1).bit_length() + len([0] * items) + randint(0, 0)
"""


@pytest.fixture
def ask(run, folder):
    (folder / "q.py").write_text(MODELS)

    def ask(command):
        question, model, *rest = shlex.split(command)
        return run(question, f"q.py:{model}", *rest)

    return ask


def plain(value):
    """The JSON of an answer, with each exact number as its text and each list of outcomes as a dict."""
    if isinstance(value, list):
        is_outcomes = value and isinstance(value[0], dict) and "outcome" in value[0]
        return {each["outcome"]: each["exact"] for each in value} if is_outcomes else list(map(plain, value))
    if isinstance(value, dict):
        return value["exact"] if "exact" in value else {key: plain(part) for key, part in value.items()}
    return value


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("count silent", {"exact": "2"}),
        ("total silent", {"exact": "2/3"}),
        ("count heavy", {"exact": "2"}),
        ("total heavy", {"exact": "1"}),
        ("total heavy --counts", {"exact": "3"}),
        ("count nothing", {"exact": "0"}),
        ("total nothing", {"exact": "0"}),
        ("total diverging", {"exact": "inf"}),
        ("count die --outcome True", {"exact": "6"}),
        ("variance pair", {"parts": ["1/4", "2/3"]}),
        ("dist same", {"outcomes": {"1/2": "1/4", "1": "3/4"}, "rest": "0"}),
        ("dist heads --top 2", {"outcomes": {"1": "3/8", "2": "3/8"}, "rest": "1/4"}),
        ("max heads", {"exact": "3", "runs": "1"}),
        ("min coin", {"exact": "0", "runs": None}),
        ("prob frozen", {"exact": "3/4", "unfinished": "1/4"}),
        ("dist frozen", {"outcomes": {"True": "3/4"}, "unfinished": "1/4"}),
        ("mean trapped", {"exact": "inf"}),
        ("prob weather n=inf", {"exact": "1/3"}),
        ("prob blinker n=inf", {"exact": "1/2"}),
        ("prob coin --mod 10", {"residue": "7", "modulus": "10"}),
        ("mean die n=3 --mod 6", {"residue": "2"}),
        ("prob coin --mod 2**63-1", {"residue": str(pow(3, -1, 2**63 - 1))}),
        ("mean reroll --maximize", {"exact": "3"}),
        ("mean reroll --minimize", {"exact": "2"}),
        ("recurrence heads --in n --of mean", {"coefficients": ["2", "-1"], "numerator": ["0", "1/2"]}),
        ("recurrence gas --in n --of total --counts", {"coefficients": ["9"], "numerator": ["0", "27"]}),
        ("recurrence weather --in n --of prob", {"denominator": ["1", "-5/4", "1/4"], "valid_from": "3"}),
        ("count board m=3 n=1 wrap=rows", {"exact": "4"}),
        ("count board m=3 n=1 wrap=cols", {"exact": "1"}),
        ("count board m=0", {"exact": "1"}),
        ("count floor", {"exact": "3"}),
        ("count floor rotate=False", {"exact": "0"}),
        ("count floor \"tiles=['##/#.']\" reflect=False", {"exact": "2"}),
        ("count path", {"exact": "12"}),
        (
            "marginals holed",
            {"cells": [[{"outcomes": {"0": "1/3", "1": "2/3"}}, None, {"outcomes": {"0": "1/3", "1": "2/3"}}]]},
        ),
        ("mean sized calls=9000", {"exact": "9002"}),
    ],
)
def test_answer(ask, command, keys):
    done = ask(command + " --json")
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert {key: plain(answer.get(key)) for key in keys} == keys


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("prob weather n=inf", "limit"),
        ("prob blinker n=inf", "average"),
        ("mean root", "bounds"),
        ("mean reroll --maximize", "picks use face"),
        ("mean reroll --maximize --policy", "'again'"),
        ("explain weather", "wet"),
        ("explain weather --table", "wet=True"),
    ],
)
def test_the_output_says(ask, command, words):
    done = ask(command)
    assert done.returncode == 0 and words in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("prob silent", 2, "`total`"),
        ("count die", 2, "--outcome True"),
        ("count coin", 2, "cannot be counted"),
        ("prob nothing", 2, "no run"),
        ("mean nothing", 2, "no run"),
        ("dist nothing", 2, "no run"),
        ("max nothing", 2, "no run"),
        ("sample nothing", 2, "no run"),
        ("prob diverging", 2, "diverges"),
        ("mean frozen", 2, "never end"),
        ("mean root --exact", 2, "no exact answer"),
        ("mean root --mod 7", 2, "no exact answer"),
        ("prob coin --mod 6", 2, "1/3, whose denominator has no inverse"),
        ("prob coin p=1/3**100000 --mod 6", 2, "near 7.49"),
        ("mean reroll", 2, "--maximize"),
        ("mean spoiled by=require --maximize", 2, "require"),
        ("mean spoiled by=weigh --maximize", 2, "weigh"),
        ("mean spoiled by=shuffle --maximize", 2, "shuffle"),
        ("mean spoiled by=random --maximize", 2, "random()"),
        ("count floor \"tiles=['##', '#/#']\"", 2, "same shape"),
        ("mean sized calls=10001", 3, "10,000"),
        ("mean sized bits=2**30+1", 3, "2**30"),
        ("mean sized items=10**8+1", 3, "10**8"),
        ("mean die n=2**2**30", 3, "2**30"),
        ("mean die 'n=[0]*(10**8+1)'", 3, "10**8"),
        ("mean die n=" + "(" * 201 + "6" + ")" * 201, 2, "200"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_refusal(ask, command, status, words):
    done = ask(command)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr


def test_a_model_file_has_a_size_limit(run, folder):
    (folder / "long.py").write_text(MODELS + "#" * 2**24)
    done = run("mean", "long.py:die")
    assert done.returncode == 2 and "16 MB" in done.stderr


@pytest.mark.parametrize(
    ("options", "width"), [("", "1e-9"), ("--tol 1e-40", "1e-40"), ("--tol 1e-60 --abs-tol 1e-20", "3e-20")]
)
def test_bounds_hold_and_are_as_narrow_as_asked(ask, options, width):
    answer = json.loads(ask(f"prob coin --float --json {options}").stdout)
    low, high = Fraction(answer["low"]), Fraction(answer["high"])
    assert low < Fraction(1, 3) < high <= low + Fraction(width) / 3


def test_bounds_that_cannot_be_closed_are_printed_with_status_3(ask):
    done = ask("mean root --tol 1e-200 --json")
    answer = json.loads(done.stdout)
    assert done.returncode == 3
    assert (2 * Fraction(answer["low"]) - 1) ** 2 < 2 < (2 * Fraction(answer["high"]) - 1) ** 2
    assert ask("mean root --tol 1e-200 --abs-tol 1e-20").returncode == 0


def test_an_endless_list_stops_within_the_tolerance(ask):
    answer = json.loads(ask("dist waiting --tol 1e-3 --json").stdout)
    assert [each["outcome"] for each in answer["outcomes"]] == [str(tosses) for tosses in range(1, 11)]
    assert float(answer["rest"]["decimal"]) == pytest.approx(2**-10, rel=0.1)


@pytest.mark.parametrize("arithmetic", ["", "--mod 1000000007", "--mod 2**62"])
@pytest.mark.parametrize("model", ["board m=n=22", "board m=n=10 wrap=both"])
def test_the_answer_does_not_depend_on_the_threads(ask, model, arithmetic):
    alone, *others = (ask(f"count {model} {arithmetic} --threads {threads}") for threads in (1, 2, 7))
    assert alone.returncode == 0
    assert [(done.stdout, done.stderr) for done in others] == [(alone.stdout, alone.stderr)] * 2
