import csv
import json
import os
import pty
import select
import shlex
import signal
import subprocess
from fractions import Fraction

import pytest

from program_under_test import PROGRAM


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("prob m.py:six n=8", "prob six(m=1, n=8) = 1/8 = 0.125\n"),
        ("count m.py:six", "count six(m=1, n=6) = 1\n"),
        ("prob m.py:six --mod 10**9+7", "prob six(m=1, n=6) = 166666668 (mod 1000000007)\n"),
        ("prob m.py:six --mod 011 -q", "2\n"),
        ("dist m.py:die", "dist die(n=2)\n  1  = 1/2 = 0.5\n  2  = 1/2 = 0.5\n"),
        ("max m.py:die n=4", "max die(n=4) = 4\n  runs that reach it  = 1\n"),
        ("mean m.py:pair --quiet", "3/2 2\n"),
        ("--quiet mean m.py:die n=1..3", "1\n3/2\n2\n"),
        ("mean m.py:die n=2**2..1:-2 -q", "5/2\n3/2\n"),
        ("prob m.py:six m=n=1..3 -q", "1\n1/4\n1/27\n"),
        ("mean m.py:die n=1..5:2 --bfile", "1 1\n3 2\n5 3\n"),
        ("prob m.py:six m=1..2 n=3..4", "prob six(m, n)\nm \\ n    3     4\n    1  1/3   1/4\n    2  1/9  1/16\n"),
        ("dist m.py:echo value=\"'a=1..2'\" -q", "'a=1..2' 1\n"),
        ("dist m.py:echo value=10**20..10**20+1 -q", f"'{10**20}' 1\n'{10**20 + 1}' 1\n"),
        ("prob m.py:die n=4 --outcome 'result == 2' -q", "1/4\n"),
    ],
)
def test_text(run, command, output):
    done = run(*shlex.split(command))
    assert (done.returncode, done.stdout) == (0, output), done.stderr


def test_a_rounded_decimal_says_so(run):
    assert run("prob", "m.py:six").stdout.startswith("prob six(m=1, n=6) = 1/6 ≈ 0.16666")


def test_json_has_one_object_a_line(run):
    lines = run("prob", "m.py:six", "m=1..2", "--float", "--json").stdout.splitlines()
    answers = [json.loads(line) for line in lines]
    assert [answer["params"] for answer in answers] == [{"m": "1", "n": "6"}, {"m": "2", "n": "6"}]
    assert (answers[1]["question"], answers[1]["model"]) == ("prob", "six")
    assert Fraction(answers[1]["low"]) <= Fraction(1, 36) <= Fraction(answers[1]["high"])


@pytest.mark.parametrize("text", ["=1+1", 'a,"b"\\', "é\n"])
def test_text_stays_text(run, text):
    words = ["dist", "m.py:echo", f"value={text!r}"]
    assert json.loads(run(*words, "--json").stdout)["outcomes"][0]["outcome"] == repr(text)
    (row,) = csv.DictReader(run(*words, "--csv").stdout.splitlines())
    assert (row["value"], row["outcome"], row["exact"]) == (repr(text), repr(text), "1")


def test_a_full_disk_is_a_limit(run):
    with open("/dev/full", "w") as full:
        done = run("prob", "m.py:six", stdout=full)
    assert done.returncode == 3 and "cannot write" in done.stderr


def start(folder, *words, stderr=subprocess.PIPE):
    environment = {**os.environ, "TERM": "xterm"}
    return subprocess.Popen([PROGRAM, *words], cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=stderr)


def test_a_closed_pipe_ends_a_range_quietly(folder):
    with start(folder, "prob", "m.py:six", "m=1..10**15", "-q") as process:
        assert process.stdout.readline() == b"1/6\n"
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_an_interrupt_gives_status_130(folder):
    with start(folder, "prob", "m.py:six", "m=1..10**15", "-q") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=30)
    assert process.returncode == 130 and b"interrupted" in said


def test_progress_shows_on_a_terminal_only(folder, run):
    words = ["prob", "m.py:six", "m=0", "-q"]
    assert run(*words).stderr == ""

    (folder / "long.py").write_text(
        "from statesum import grid\ndef f(): return not any(a and b for a, b in grid(24, 10**7).pairs())"
    )
    screen, terminal = pty.openpty()
    with start(folder, "count", "long.py", "--mod", "101", "--timeout", "20", stderr=terminal) as process:
        shown = os.read(screen, 1000) if select.select([screen], [], [], 20)[0] else b""
        process.kill()
    os.close(screen)
    os.close(terminal)
    assert shown.startswith(b"\r\x1b[K")
