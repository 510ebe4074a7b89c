"""Top-level values that hold something which draws are built once, and those that are drawn are refused."""

import pytest

DIE = """
import random
from numpy.random import default_rng as generator

class Die:
    def __init__(self, faces):
        self.faces = faces

    def roll(self):
        return random.randint(1, self.faces)

class Rolled(object):
    def __init__(self, die):
        self.face = die.roll()

    def roll(self):
        return self.face

def cup():
    return [Die(2), Die(4)]
"""


@pytest.mark.parametrize(
    ("value", "draw", "mean"),
    [
        ("Die(6)", "held.roll()", "7/2"),
        ("cup()", "sum(die.roll() for die in held)", "4"),
        ("list(Die(faces) for faces in (1, 3))", "held[1].roll()", "2"),
        ("generator(1)", "held.integers(1, 7)", "7/2"),
        ("Rolled(Die(6))", "held.roll()", None),
        ("Die(Die(6).roll())", "held.roll()", None),
    ],
)
def test_held_value(run, folder, value, draw, mean):
    (folder / "held.py").write_text(f"{DIE}\nheld = {value}\n\ndef model():\n    return {draw}\n")
    done = run("mean", "held.py:model", "--quiet")
    if mean is None:
        assert done.returncode == 2 and "builds by drawing" in done.stderr
    else:
        assert done.stdout == f"{mean}\n", done.stderr
