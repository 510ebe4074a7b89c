"""`--simulate`, and what `--verify` makes of the plain program and its simulated runs."""

import json
from fractions import Fraction

import pytest

from program_under_test import statesum

HEADER = "from random import *\nfrom statesum import *\n\nSEEN = []\n\ndef model(n=6):\n"
SEEDED = ("--simulate", "--trials", "4000", "--seed", "1")


@pytest.fixture
def run(tmp_path):
    def run(body, question, *words):
        (tmp_path / "m.py").write_text(HEADER + "".join(f"    {line}\n" for line in body.splitlines()))
        return statesum(question, "m.py", *words, cwd=tmp_path)

    return run


def answer_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def expect_near(number, wanted):
    assert not number.keys() & {"exact", "low", "high"} and number["trials"] == "4000"
    error = Fraction(number["standard_error"])
    assert 0 < error < Fraction(1, 5) and abs(Fraction(number["estimate"]) - Fraction(wanted)) < 5 * error


@pytest.mark.parametrize(
    ("body", "question"),
    [
        ("return randint(1, n) == 6", "prob"),
        ("return randint(1, n) + 10**12", "mean"),
        ("return randint(1, n) + 10**12", "variance"),
        ("x = randint(1, n)\nrequire(x > 2)\nweigh(x)\nreturn x", "mean"),
        ("x = randint(1, n)\nweigh(x * 10**400)\nreturn x", "variance"),
        ("return choices([0, 1, 5], [1, 2, 7])[0]", "mean"),
        ("return random() < 0.3", "prob"),
        ("deck = list(range(n))\nshuffle(deck)\nreturn sum(deck[:3]) + max(deck) + deck[0]", "mean"),
        ("SEEN.append(randint(1, n))\nreturn sum(SEEN)", "mean"),
        ("return tiling(2, n, ['##', '#']).count(1)", "mean"),
        ("return grid(2, 2).clusters(1) == 1", "prob"),
    ],
)
def test_an_estimate_is_near_the_exact_answer(run, body, question):
    exact = answer_of(run(body, question, "--json"))["exact"]
    expect_near(answer_of(run(body, question, *SEEDED, "--json")), exact)


def test_uniforms_may_be_used_in_any_way(run):
    expect_near(answer_of(run("return random() ** 2 + random() ** 2 < 1", "prob", *SEEDED, "--json")), "0.785398")
    expect_near(answer_of(run("return uniform(1, 3)", "mean", *SEEDED, "--json")), 2)


def test_tuples_and_distributions(run):
    first, second = answer_of(run("return randint(1, 2), randint(1, 3)", "mean", *SEEDED, "--json"))["parts"]
    expect_near(first, "3/2")
    expect_near(second, 2)

    outcomes = answer_of(run("return choice(['b', 'a', 'b'])", "dist", *SEEDED, "--json"))["outcomes"]
    assert [each["outcome"] for each in outcomes] == ["'a'", "'b'"]
    expect_near(outcomes[0], "1/3")
    expect_near(answer_of(run("return choice('bab')", "dist", "--top", "1", *SEEDED, "--json"))["rest"], "1/3")


def test_a_note_says_how_to_repeat_the_runs(run):
    first = run("return randint(1, n)", "mean", "--simulate", "--trials", "100")
    assert "simulated" in first.stdout
    assert run("return randint(1, n)", "mean", "--simulate", *first.stderr.split()[1:5]).stdout == first.stdout


def test_a_chance_that_was_never_seen_has_an_upper_bound(run):
    found = answer_of(run("return randint(1, 10**11) == 1", "prob", *SEEDED, "--json"))
    assert found["estimate"] == "0" and float(found["upper_bound"]) == pytest.approx(3 / 4000, rel=0.01)


def test_endless_runs_are_cut_off_and_counted(run):
    found = answer_of(
        run("if randint(1, 50) == 1:\n    while True:\n        pass\nreturn True", "prob", *SEEDED, "--json")
    )
    expect_near(found, "49/50")
    assert "of 4,000 runs were cut off" in found["notes"][0]


def test_an_endless_recursion_is_cut_off(run):
    body = "def fall():\n    return not fall()\nreturn randint(1, 200) > 1 or fall()"
    assert "cut off" in answer_of(run(body, "prob", *SEEDED, "--json"))["notes"][0]


def test_ranges_and_formats(run):
    lines = run("return randint(n, n)", "mean", "n=1..2", *SEEDED, "--csv").stdout.splitlines()
    assert lines == ["n,estimate,standard_error,trials", "1,1,0,4000", "2,2,0,4000"]
    quiet = run("return randint(n, n)", "mean", "n=1..70", *SEEDED, "-q")
    assert quiet.stdout.split() == [str(n) for n in range(1, 71)] and "simulated" in quiet.stderr


@pytest.mark.parametrize(
    ("body", "words", "reason"),
    [
        ("return decide([1, 2])", "mean --simulate", "`decide`"),
        ("return decide([1, 2])", "mean --simulate --maximize", "`decide`"),
        ("return 1 / randint(0, 1)", "mean --simulate", "m.py:7"),
        ("return randint(0, 1)", "count --simulate", "does not apply"),
        ("return randint(0, 1)", "prob --trials 5", "add --simulate"),
        ("return randint(0, 1)", "prob --simulate --trials 0", "--trials"),
        ("return randint(0, 1)", "prob --simulate --mod 7", "cannot be used"),
        ("return randint(1, 1)", "mean n=1..2 --simulate --trials 5 --bfile", "not one"),
    ],
)
def test_refusals(run, body, words, reason):
    done = run(body, *words.split())
    assert (done.returncode, done.stdout) == (2, "") and reason in done.stderr


@pytest.mark.parametrize(
    ("body", "question", "note"),
    [
        ("return randint(1, n)", "variance", "verified against --plain"),
        ("return [randint(0, 1) for _ in range(40)].count(1) > 20", "prob", "against simulated runs"),
        ("return sum(grid(9, 9).cells())", "count --outcome True", "not compared with the plain program"),
    ],
)
def test_verify_says_what_it_compared(run, body, question, note):
    done = run(body, *question.split(), "--verify", "--memory", "200M")
    assert done.returncode == 0 and note in done.stderr, done.stderr
