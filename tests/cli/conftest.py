import pytest

from program_under_test import statesum

MODELS = """
from random import choice, randint

def six(m=1, n=6):
    return all(randint(1, n) == 1 for _ in range(m))

def die(n=2):
    return randint(1, n)

def pair():
    return randint(1, 2), randint(1, 3)

def echo(value=0):
    return choice([str(value)])

def endless():
    x = randint(1, 2)
    while x:
        x = x * 5 % 2**61 + 1
    return x
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "m.py").write_text(MODELS)
    return tmp_path


@pytest.fixture
def run(folder):
    return lambda *words, **options: statesum(*words, cwd=folder, **options)
