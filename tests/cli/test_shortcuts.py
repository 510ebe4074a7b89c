"""Each shortcut has a switch, which changes the cost and not the answer."""

import re

import pytest

from program_under_test import ROOT, statesum

TABLE_ROW = re.compile(r"^\| (`[a-z`, -]+`) \|", re.MULTILINE)
DOCUMENTED = re.findall(r"[a-z-]+", " ".join(TABLE_ROW.findall((ROOT / "docs" / "shortcuts.md").read_text())))

SCRIPT = """
import random
from functools import cache

@cache
def worth(card):
    return card * card

def throws(left):
    return 0 if left == 0 else random.randint(0, 1) + throws(left - 1)

deck, tally, hits, rolls = [1, 2, 3], {0: 0, 1: 0, 2: 0}, [0] * 2, []
score = done = 0
for i in range(2):
    random.seed(i)
    hits[i] = random.randint(0, 1)
while done < 16:
    done += 1
    score += random.randint(0, 1)
random.shuffle(deck)
for turn in range(2):
    tally[throws(2)] += 1
    rolls.append(random.randint(1, 3))
"""
OUTCOME = "score / done + sum(hits) + max(worth(card) for card in deck[:2]) + tally[1] * turn + len(set(rolls))"


def test_the_manual_lists_the_shortcuts_that_there_are():
    done = statesum("mean", "examples/duel.py", "--without", "luck")
    assert done.returncode == 2 and "no shortcut `luck`" in done.stderr
    assert sorted(done.stderr.split("they are ")[1].strip().split(", ")) == sorted(DOCUMENTED)


@pytest.mark.parametrize("switch", [["--plain"], *(["--without", name] for name in DOCUMENTED)], ids=" ".join)
def test_the_answer_is_the_same_without_it(run, folder, switch):
    (folder / "m.py").write_text(SCRIPT)
    done = run("mean", "m.py:__main__", "--outcome", OUTCOME, *switch, "--quiet")
    assert done.stdout == "23/2\n", done.stderr  # 1/2 + 1 + 22/3 + 1 + 5/3


PRINTS_A_ROOT = """
import math, random
def model(n=3):
    hits = sum(random.randint(0, 1) for _ in range(n))
    print(math.sqrt(hits - 1))
    return hits
"""


def test_a_print_that_raises_is_an_error_or_is_named_as_unchecked(run, folder):
    (folder / "m.py").write_text(PRINTS_A_ROOT)
    few = run("mean", "m.py")
    assert few.returncode == 2
    assert "ValueError" in few.stderr

    many = run("mean", "m.py", "n=1000000000")
    assert many.returncode == 0
    assert "too many runs to check that none raises in what is printed at line 5" in many.stdout + many.stderr
