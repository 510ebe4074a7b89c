"""Formats of numbers against CPython: each gives its text, or raises what it raises."""

import ast
import json
import random

import pytest

from program_under_test import statesum

PROGRAM = """
import math
from collections import Counter

def attempt(function):
    try:
        return function()
    except ValueError:
        return "ValueError"
    except TypeError:
        return "TypeError"
    except KeyError:
        return "KeyError"

def model():
    return [{attempts}]
"""

WHOLE = ["0", "7", "-42", "1234567", "True"]
FRACTIONS = [
    "1/3",
    "-2/7",
    "0.5",
    "1234.5678",
    "-1e-9",
    "2.675e-5",
    "99999.91",
    "1234567.8912",
    "math.inf",
    "-math.inf",
]

WRITTEN_OUT = [
    "format(2.675, '.3')", "format(0.15, '.1g')", "format(12.5, '.2')", "format(0.1 / 10**30, '10')", "f'{10**20:g}'",
    "format(math.sqrt(2), '.16e')", "format(math.exp(-30), ',')", "format(65, '^5c')", "'%c%c%3c' % (233, 0x20AC, 'x')",
    "'%(a)s %(b)5.2f %(a)r' % {'a': 'x', 'b': 0.25}", "'%(a)s' % {}", "'%(a)s' % 1", "'%(a)s %s' % {'a': 1}",
    "'%(a)d' % Counter('b')", "'%*d|%-*d|%*d|%.*f' % (4, 1, 3, 2, -3, 4, 2, 0.125)", "'%.3d %5.3x' % (7, 255)",
    "'%' % ()",
    "'%ld %5s %05s' % (3, 'a', 'b')", "'{0!r} {0!s:>4} {1[1]} {2[k][0]}'.format('a', [5, 6], {'k': 'xy'})",
    "'{:{}.{}f}|{x:{fill}>{w}}'.format(1/3, 8, 3, x=5, fill='*', w=4)", "'{0:{1:{2}}}'.format(1, 2, 3)", "'{'.format()",
    "'{0[a]}'.format({})", "'{{{}}}'.format(1)", "format('a', '#')",
]  # fmt: skip


def specification(dice, number):
    parts = [
        ["", "", "<", "*^", "0=", "="],
        ["", "+", " "],
        ["", "", "#"],
        ["", "0"],
        ["", "8", "13"],
        ["", "", ",", "_"],
    ]
    kind = dice.choice(["", "", *"eEfFgGn%dxXb"])

    # A whole number with a precision may be a float, so statesum takes it for one.
    precisions = [""] if number in WHOLE and kind in ("", "n") else ["", ".0", ".1", ".2", ".7"]
    return "".join(dice.choice(choices) for choices in [*parts, precisions]) + kind


def random_formats(seed):
    dice = random.Random(seed)
    for _ in range(150):
        number = dice.choice(WHOLE + FRACTIONS)
        yield f"format({number}, {specification(dice, number)!r})"
        flags = "".join(dice.sample("-+ 0#", dice.randrange(3)))
        kind = dice.choice("eEfgG" + ("" if "inf" in number else "dxo"))
        yield f"'%{flags}{dice.choice(['', '9'])}{dice.choice(['', '.0', '.3'])}{kind}' % ({number})"


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_a_format_gives_the_text_of_the_nearest_float(tmp_path, seed):
    expressions = WRITTEN_OUT if seed is None else list(random_formats(seed))
    text = PROGRAM.replace("{attempts}", ",\n".join(f"attempt(lambda: {each})" for each in expressions))
    (tmp_path / "m.py").write_text(text)
    scope = {}
    exec(text, scope)

    done = statesum("dist", f"{tmp_path}/m.py:model", "--json", "--memory", "1G", "--timeout", "30")
    assert done.returncode == 0, done.stderr
    found = ast.literal_eval(json.loads(done.stdout)["outcomes"][0]["outcome"])
    assert dict(zip(expressions, found, strict=True)) == dict(zip(expressions, scope["model"](), strict=True))
