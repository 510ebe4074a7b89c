"""How samples are written. Each model here has a single success, so no test depends on what a seed gives."""

import csv
import json
import shlex

import pytest


@pytest.fixture
def sample(run):
    def sample(command):
        done = run("sample", *shlex.split(command), "--seed", "2**64-1")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return sample


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("m.py:ladder", {"draws": ["1", "2", "3"]}),
        ("m.py:ladder n=0", {"draws": []}),
        ("m.py:stripes", {"cells": [["0", None, "0"], ["0", "1", "0"]]}),
        ("m.py:bricks wrap=cols", {"cells": [["0", None, "0"]], "tiles": [0]}),
        ("m.py:ring rows=1 cols=2 wrap=cols", {"edges": [[[0, 0], [0, 1]], [[0, 1], [0, 0]]]}),
    ],
)
def test_json(sample, command, expected):
    samples = json.loads(sample(f"{command} --samples 2 --json"))["samples"]
    assert [each.pop("outcome") in ("True", "None") for each in samples] == [True, True]
    assert samples == [expected, expected]


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("m.py:ladder", ["draws: 1, 2, 3"]),
        ("m.py:stripes", ["0 × 0", "0 1 0"]),
        ("m.py:stripes \"values=['a', '水']\"", [" a  ×  a", " a 水  a"]),
        ("m.py:stripes \"values=[1, '1']\"", ["A × A", "A B A", "", "A = 1", "B = '1'"]),
        ("m.py:stripes \"values=['x', 'far too long']\"", ["B × B", "B A B", "", "A = 'far too long'", "B = 'x'"]),
        ("m.py:bricks wrap=cols", ["╶───┐   ┌───╴", "    │ × │", "╶───┘   └───╴"]),
        ("m.py:ring", ["  ┌───┐", "  │   │", "  └───┘"]),
        ("m.py:ring rows=1 wrap=cols", ["╶───────╴"]),
    ],
)
def test_text(sample, command, lines):
    assert [line[2:] for line in sample(command).splitlines()[3:]] == lines


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("m.py:ladder --samples 2", "1 2 3\n1 2 3\n"),
        ("m.py:stripes", "0 . 0\n0 1 0\n\n"),
        ("m.py:ring rows=1 wrap=cols", "0 0 0 1\n0 1 0 0\n\n"),
    ],
)
def test_quiet(sample, command, output):
    assert sample(f"{command} --quiet") == output


def test_csv(sample):
    rows = list(csv.DictReader(sample("m.py:stripes --samples 2 --csv").splitlines()))
    assert [(row["sample"], row["lattice"]) for row in rows] == [(n, "[[0, None, 0], [0, 1, 0]]") for n in "12"]


def test_a_wide_lattice_is_continued_on_a_narrow_terminal(on_terminal):
    shown = on_terminal("sample", "m.py:stripes", "cols=30", "--seed", "0", width=24, NO_COLOR="1")
    picture = shown.split("\n", 3)[3]
    assert max(map(len, picture.splitlines())) <= 24
    assert (picture.count("continued"), picture.count("0"), picture.count("1")) == (2, 30, 29)
