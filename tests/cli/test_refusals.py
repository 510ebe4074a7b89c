import shlex

import pytest


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", "no question"),
        ("chance m.py", "`chance` is not a question"),
        ("m.py prob", "comes before the file"),
        ("prob", "no model file"),
        ("prob nowhere.py", "nowhere.py"),
        ("growth m.py:six", "which parameter is the length"),
        ("prob m.py:six --seed 1", "it goes with `sample`"),
        ("sample m.py:six --samples 0", "from 1 to"),
        ("sample m.py:six --seed -1", "from 0 to 2**64 - 1"),
        ("sample m.py:six --seed 2**64", "from 0 to 2**64 - 1"),
        ("sample m.py:six n=2..3 --bfile", "does not apply"),
        ("prob m.py:six --checkpoint ''", "needs a folder"),
        ("prob m.py:six --checkpoint-every 5", "--checkpoint DIR"),
        ("prob m.py:six --checkpoint d --checkpoint-every soon", "positive"),
        ("--completion csh", "bash, zsh or fish"),
        ("prob m.py:six --n 3", "no option `--n`"),
        ("prob m.py:six n = 3", "`name=value`"),
        ("prob m.py:six n=3 n=4", "twice"),
        ("prob m.py:six sides=3", "sides"),
        ("prob m.py:six n=5..1", "is empty"),
        ("prob m.py:six n=1..5:0", "step of 0"),
        ("prob m.py:six n=0.5..2", "`0.5` is not an integer"),
        ("prob m.py:six n=1..", "not an integer"),
        ("prob m.py:six --mod", "--mod"),
        ("prob m.py:six --mod 1", "from 2 to"),
        ("prob m.py:six --mod -7", "from 2 to"),
        ("prob m.py:six --mod 2**63", "from 2 to"),
        ("prob m.py:six --mod 10^9+7", "`**`"),
        ("prob m.py:six --mod 7 --float", "exclude each other"),
        ("prob m.py:six --json --csv", "exclude each other"),
        ("prob m.py:six --tol 0", "positive"),
        ("prob m.py:six --timeout nan", "positive"),
        ("prob m.py:six --memory lots", "size"),
        ("prob m.py:six --threads 0", "--threads"),
        ("prob m.py:six --top 3", "does not apply"),
        ("prob m.py:six --bfile", "one range"),
        ("prob m.py:six n=2..3 --bfile", "integers"),
    ],
)
def test_a_fault_in_the_command_is_named(run, command, words):
    done = run(*shlex.split(command))
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_fault_in_a_range_keeps_the_answers_before_it(run):
    done = run("mean", "m.py:die", "n=1..-1:-1", "-q")
    assert (done.returncode, done.stdout) == (2, "1\n")
    assert "stopped at n=0" in done.stderr


@pytest.mark.parametrize("words", [["mean", "m.py:endless"], ["mean", "m.py:die", "n=1..10**15"]])
def test_the_timeout_covers_the_whole_command(run, words):
    done = run(*words, "--timeout", "0.2")
    assert done.returncode == 3 and "time limit" in done.stderr


def test_help_and_version(run):
    assert "--abs-tol" in run("--help").stdout
    assert run("--version").stdout.startswith("statesum 0.")


def test_an_unknown_sweep_is_refused_with_the_choices(run):
    done = run("prob", "m.py:six", "--sweep", "fast")
    assert done.returncode == 2
    assert "tuned, general or none" in done.stderr


def test_a_blow_up_names_a_value_that_waits_in_an_expression(run, folder):
    (folder / "bits.py").write_text(
        "from random import randint\n"
        "def bits():\n"
        "    x = 1\n"
        "    while x % 1000003 != x // 77:\n"
        "        x = 2 * x + randint(0, 1)\n"
        "        if x > 2**50:\n"
        "            return False\n"
        "    return True\n"
    )
    done = run("prob", "bits.py", "--memory", "30M")
    assert done.returncode == 3 and "`2 * x`" in done.stderr, done.stderr
