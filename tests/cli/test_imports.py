"""Files beside a script, and notebooks."""

import json
import subprocess
import sys

import pytest

DICE = '''"""Dice."""
from random import *
import math
from dataclasses import dataclass
SIDES = 6
rolls = 0
@dataclass
class Die:
    sides: int = SIDES
def roll(count=2):
    global rolls
    rolls += 1
    return sum(randint(1, SIDES) for _ in range(count))
def total(items):
    return sum([SIDES * item for item in items])
if __name__ == "__main__":
    print("a test of its own")
'''
GAMES = "import dice as d\nfrom dice import total\nSIDES = 20\ndef both():\n    return SIDES, d.SIDES, __name__\n"
ESTIMATE = "\nimport random\nprint(random.randint(1, 1))\n"


@pytest.fixture(autouse=True)
def siblings(folder):
    (folder / "dice.py").write_text(DICE)
    (folder / "games.py").write_text(GAMES)
    (folder / "loud.py").write_text("print('imported')\n")
    (folder / "hen.py").write_text("import egg\n")
    (folder / "egg.py").write_text("import hen\n")


@pytest.mark.parametrize(
    "text",
    [
        "import dice\nsum = SIDES = 1\nprint(dice.total([1, 2]), dice.Die(), dice.math.floor(2.5))",
        "from dice import SIDES, total\nSIDES += 1\nprint(total([1]), SIDES)",
        "import dice, games\ndef widen():\n    dice.SIDES = 8\nwiden()\nprint(games.both(), games.total([1]))",
        "from games import *\nprint(both(), d.SIDES, total([2]))",
        "from dice import rolls, roll\nimport dice\nroll()\nprint(rolls, dice.rolls)",
        "import dice\ndef f(dice):\n    return dice.count(1)\nprint(f([1]), [dice for dice in 'ab'])",
        "print('first')\nimport loud\nimport loud",
        "def f():\n    from dice import total\n    return total([1])\nprint(f())",
    ],
)
def test_siblings_mean_what_they_do_in_python(run, folder, text):
    (folder / "s.py").write_text(text + ESTIMATE)
    wanted = subprocess.run([sys.executable, "s.py"], cwd=folder, capture_output=True, text=True, check=True).stdout
    done = run("s.py", "--quiet")
    assert (done.returncode, done.stdout) == (0, wanted), done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import hen", "import each other"),
        ("from dice import coin", "dice.py has no `coin`"),
        ("import dice\ndice = dice.Die()", "name of the imported file"),
        ("def f():\n    import loud", "does more than define"),
    ],
)
def test_refused_imports(run, folder, text, message):
    (folder / "s.py").write_text(text + ESTIMATE)
    done = run("s.py")
    assert done.returncode == 2 and message in done.stderr, done.stderr


def test_a_file_with_the_name_of_a_library_counts_if_it_has_what_is_taken(run, folder):
    (folder / "statistics.py").write_text("def mean(items):\n    return 7\n")
    for name, wanted in [("mean", "7"), ("median", "2")]:
        (folder / "s.py").write_text(f"import statistics\nprint(statistics.{name}([1, 2, 3]))" + ESTIMATE)
        assert run("s.py", "--quiet").stdout.split() == [wanted, "1"]


def test_a_checkpoint_belongs_to_the_siblings_too(run, folder):
    (folder / "s.py").write_text("import dice\ndef model():\n    return dice.roll(1)\n")
    assert run("mean", "s.py", "--quiet", "--checkpoint", "saved").stdout == "7/2\n"
    (folder / "dice.py").write_text(DICE.replace("SIDES = 6", "SIDES = 4"))
    done = run("mean", "s.py", "--quiet", "--checkpoint", "saved")
    assert done.returncode == 2 and "checksum" in done.stderr


def notebook(*cells, **metadata):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells]
    text = {"cell_type": "markdown", "source": "# print(1)"}
    return json.dumps({"cells": [text, *code], "metadata": metadata, "nbformat": 4})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_notebook_shows_the_last_value_of_each_cell(run, folder, encoding):
    cells = [
        "%matplotlib inline\nimport random\nimport matplotlib.pyplot as plt",
        "%%bash\nls -l",
        "def six():\r\n    return random.randint(1, 6) == 6",
        "%time hits = [six() for _ in range(600)]\n1\nsum(hits)",
        "plt.hist(hits)",
        "sum(hits);",
        "print(len(hits))",
        "'é'",
    ]
    (folder / "n.ipynb").write_text(notebook(*cells), encoding=encoding)
    assert run("n.ipynb", "--quiet").stdout == "100\n600\n'é'\n"
    assert run("prob", "n.ipynb:six", "--quiet").stdout == "1/6\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "format 4"),
        ('{"cells": [{"cell_type": "code", "source": 1}]}', "format 4"),
        ("[" * 100_000 + "]" * 100_000, "format 4"),
        (notebook("x <- 1", language_info={"name": "R"}), "not in Python"),
    ],
    ids=["cut", "list", "number", "deep", "R"],
)
def test_what_is_no_notebook(run, folder, text, message):
    (folder / "n.ipynb").write_text(text)
    done = run("n.ipynb")
    assert done.returncode == 2 and message in done.stderr, done.stderr
