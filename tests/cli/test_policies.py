"""The best picks as tables, CSV and charts."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

from program_under_test import ROOT

MODELS = """
from dataclasses import dataclass
from random import choice, randint, shuffle
from statesum import decide

def threshold(goal=100, sides=6):
    color, turn = choice("rgb"), 0
    while turn < goal and decide(["roll", "hold"]) == "roll":
        face = randint(1, sides)
        if face == 1:
            return color == "r"
        turn += face
    return turn + (color == "r")

def counting():
    deck, winnings = [1, 1, -1, -1], 0
    shuffle(deck)
    while deck and decide(["draw", "stop"], sees=winnings) == "draw":
        winnings += deck.pop()
    return winnings

def remembering():
    coin = randint(0, 1)
    decide([0], sees=coin)
    return decide([0, 1], sees=None) == coin

@dataclass
class Fighter:
    hp: int

def objects():
    first, second = Fighter(randint(1, 3)), Fighter(2)
    return decide([first, second]).hp

def nameless():
    return randint(0, 1) == decide([0, 1])

def awkward():
    line = choice(["=1+1", "<b>&", 'a,"b"'])
    return decide(["=1+1", "<b>&", 'a,"b"']) == line

def wide():
    a, b, c = randint(1, 20), randint(1, 20), randint(1, 20)
    return decide([0, 1]) == (a + b > c)

def duel():
    face = randint(1, 4)
    return decide([face, 2]) - decide([face, 3], player=1)
"""


@pytest.fixture
def ask(run, folder):
    (folder / "games.py").write_text(MODELS)
    return lambda model, *rest: run("mean", f"games.py:{model}", "--maximize", "--policy", *rest)


def tables(done):
    assert done.returncode == 0, done.stderr
    return [section["table"] for section in json.loads(done.stdout)["sections"]]


@pytest.mark.parametrize("arithmetic", ["--exact", "--float"])
def test_a_threshold_takes_two_rows_and_names_only_its_variable(ask, arithmetic):
    done = ask("threshold", "--json", arithmetic)
    assert tables(done) == [[["turn", "pick"], ["≤ 20", "'roll'"], ["≥ 21", "'hold'"]]]
    assert done.stderr.rstrip().endswith("the best picks use turn")


def test_values_are_given_on_request(ask):
    heading, *rows = tables(ask("threshold", "goal=3", "sides=2", "--json", "--values"))[0]
    assert heading == ["color", "turn", "pick", "value of 'roll'", "value of 'hold'"]
    assert ["'r'", "2", "'roll'", "3", "3"] in rows


def test_each_player_has_a_table(ask):
    titles = [section["title"] for section in json.loads(ask("duel", "--json").stdout)["sections"]]
    assert [title.partition(" at ")[0] for title in titles] == ["Best picks of player 0", "Best picks of player 1"]


def test_the_past_is_a_count_where_that_is_enough_and_else_a_memory(ask):
    assert set(tables(ask("counting", "--json"))[0][0]) == {"earlier_picks", "winnings", "pick"}
    assert tables(ask("remembering", "--json")) == [
        [["coin", "pick", "next memory"], ["0", "0", "1"], ["1", "0", "2"]],
        [["memory", "pick"], ["1", "0"], ["2", "1"]],
    ]


def test_instances_go_by_their_attributes_and_their_places(ask):
    assert tables(ask("objects", "--json"))[0] == [
        ["options[0].hp", "pick"],
        ["1", "options[1]"],
        ["≥ 2", "options[0]"],
    ]


def test_a_pick_that_depends_on_no_variable_says_so(ask):
    assert tables(ask("nameless", "--json"))[0][0] == ["a value without a name", "pick"]


def test_csv_has_the_ends_of_each_range(ask):
    rows = list(csv.reader(io.StringIO(ask("threshold", "--csv").stdout)))
    assert rows == [
        ["line", "player", "turn from", "turn to", "pick"],
        ["8", "0", "", "20", "'roll'"],
        ["8", "0", "21", "", "'hold'"],
    ]


def test_text_stays_text_in_csv_and_in_a_chart(ask, folder):
    heading, *rows = csv.reader(io.StringIO(ask("awkward", "--csv", "--plot", "card.svg").stdout))
    assert heading == ["line", "player", "line", "pick"]
    assert [row[2] for row in rows] == [row[3] for row in rows] == ["'<b>&'", "'=1+1'", """'a,"b"'"""]
    assert "'<b>&'" in ElementTree.parse(folder / "card.svg").getroot().itertext()


def test_blackjack_is_two_cards_with_a_letter_in_each_cell(run, folder):
    run("mean", ROOT / "examples" / "blackjack.py", "--maximize", "--float", "--policy", "--plot", "card.svg")
    texts = list(ElementTree.parse(folder / "card.svg").getroot().itertext())
    assert {"soft = False", "soft = True", "dealer", "total"} <= set(texts)
    assert (texts.count("H"), texts.count("S")) == (250, 90)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["wide", "--plot", "card.svg"], "--plot cannot draw this policy"),
        (["threshold", "goal=5..6", "--csv"], "one policy"),
        (["threshold", "goal=5..6", "--bfile"], "--bfile"),
    ],
)
def test_refusals(ask, words, message):
    done = ask(*words)
    assert done.returncode == 2 and message in done.stderr


def test_a_saved_policy_is_whole(ask):
    first = ask("remembering", "--csv", "--values", "--checkpoint", "saved")
    assert "value of 1" in first.stdout
    assert ask("remembering", "--csv", "--values", "--checkpoint", "saved").stdout == first.stdout
