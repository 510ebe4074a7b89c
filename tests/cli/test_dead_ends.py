"""A run that is too large says where and why, and gives what can still be had."""

import json

import pytest

MODELS = """\
from random import choice, randint, sample
from statesum import decide, grid

def rolls(n=60):
    seen = [randint(1, 6) for _ in range(n)]
    return all(seen[i] != seen[seen[i - 1] * 7 + i % 7] for i in range(n))

def doubling(n=40):
    x = 0
    for _ in range(n):
        x = 2 * x + randint(0, 1)
    return int(str(x)[::-1]) % 3 == 0

def pair():
    return doubling(), randint(1, 2)

def game():
    return doubling() + decide([0, 1])

def before(n=10**15):
    x = 1
    for _ in range(n):
        x = x * 5 % 1000003
    return x + randint(0, 1)

def between(n=10**15):
    x = randint(1, 2)
    for _ in range(n):
        x = x * 5 % 1000003
    return x

def wide(n=10**9):
    return randint(1, n) ** 2 % 7 == 1

def ring(n=10**9):
    x = 0
    for _ in range(n):
        x = (3 * x + choice([0, 1, 1])) % 401
    return x == 0

def slow_helper(start):
    x = start + randint(0, 1)
    for _ in range(10**15):
        x = x * 5 % 1000003
    return x

def helped():
    return slow_helper(randint(1, 6))

def hand(n=20):
    return sum(card * card for card in sample(range(200), n)) % 1009 == 0

def board(n=34):
    return not any(a and b for a, b in grid(n, n).pairs())

def traced(n=300):
    g = grid(n, n)
    return all(g[r, c] + g[r, k] < 3 for r in range(n) for c in range(n) for k in range(n))

def heads(n=10**6):
    return sum(randint(0, 1) for _ in range(n))
"""

TOP_LEVEL = """\
from random import randint
total = 0
for i in range(10**15):
    total += i % 7
def model():
    return randint(1, 6) + total
"""

SMALL = ("--memory", "40M", "--threads", "1")
BRIEF = ("--timeout", "0.5", "--memory", "1G", "--threads", "1")


@pytest.fixture
def ask(run, folder):
    (folder / "big.py").write_text(MODELS)
    (folder / "top.py").write_text(TOP_LEVEL)
    return lambda question, model, *rest: run(question, model if "." in model else f"big.py:{model}", *rest)


@pytest.mark.parametrize(
    ("question", "model", "words"),
    [
        ("count", "doubling", ["`x`", "let `x` take fewer values", "smaller `n`"]),
        ("count", "rolls", ["`seen`", "is kept item by item"]),
        ("count", "hand", ["`sample(range(200), n)`"]),
        ("dist", "before", ["first draw", "x = "]),
        ("dist", "between", ["between two draws", "`x`"]),
        ("count", "wide", ["`randint(1, n)` at line 33 has 1,000,000,000 options"]),
        ("count", "ring", ["not yet summed", "1,000,000,000 passes", "`x`"]),
        ("dist", "helped", ["`slow_helper(start)`"]),
        ("count", "board", ["`grid(n, n)`", "shorter side"]),
        ("count", "traced", ["`grid(n, n)`", "the sweep had not begun"]),
        ("dist", "top.py", ["line 3 of the top level", "`total`"]),
    ],
)
def test_a_refusal_names_its_line_and_its_cause(ask, question, model, words):
    done = ask(question, model, *BRIEF, "--json")
    refusal = json.loads(done.stdout)
    assert done.returncode == 3 and refusal["line"] > 0 and "estimate" not in refusal
    assert refusal["error"] in done.stderr
    assert [word for word in words if word not in done.stderr] == []


def test_only_a_distribution_of_chances_is_told_to_ask_for_the_mean(ask):
    assert "`mean`" in ask("dist", "heads", *BRIEF).stderr
    assert "`mean`" not in ask("dist", "heads", "--counts", *BRIEF).stderr
    assert "`mean`" not in ask("count", "heads", "--outcome", "result % 100003 == 0", *BRIEF).stderr


def test_a_model_without_parameters_is_not_told_to_make_them_smaller(ask):
    assert "smaller" not in ask("dist", "helped", *BRIEF).stderr


@pytest.mark.parametrize("question", ["prob", "mean"])
def test_a_refusal_carries_an_estimate(ask, question):
    done = ask(question, "doubling", *SMALL, "--json")
    refusal = json.loads(done.stdout)
    assert done.returncode == 3 and "a simulated estimate" in done.stderr
    assert not {"exact", "low", "high"} & set(refusal) and int(refusal["trials"]) >= 20
    assert abs(float(refusal["estimate"]) - 1 / 3) < 5 * float(refusal["standard_error"])


def test_the_mean_of_a_tuple_has_an_estimate_for_each_part(ask):
    parts = json.loads(ask("mean", "pair", *SMALL, "--json").stdout)["parts"]
    assert [round(2 * float(part["estimate"])) for part in parts] == [1, 3]


def test_an_estimate_follows_the_outcome_and_stays_out_of_the_answers(ask):
    done = ask("mean", "doubling", "--outcome", "7 + (len(str(x)) == 99)", *SMALL)
    assert (done.returncode, done.stdout) == (3, "") and "is 7 ± 0" in done.stderr


@pytest.mark.parametrize("words", [("mean", "game", "--maximize", *SMALL), ("mean", "between", *BRIEF)])
def test_nothing_is_said_of_a_simulation_that_cannot_run(ask, words):
    done = ask(*words)
    assert done.returncode == 3 and "simulat" not in done.stderr


def test_exponential_growth_is_told_while_the_run_goes_on(ask):
    first = ask("count", "doubling", *SMALL).stderr.splitlines()[0]
    assert first.startswith("note: the states grow exponentially: 2 times") and "`x`" in first
    assert ask("count", "doubling", *SMALL, "--quiet").stderr.startswith("big.py:")


def test_a_wide_sweep_is_told_too(ask):
    done = ask("count", "board", "--sweep", "general", *SMALL)
    assert done.stderr.startswith("note: the states grow exponentially") and "`grid(n, n)`" in done.stderr


def test_steady_growth_is_not_called_exponential(ask):
    done = ask("count", "heads", "n=10**9", "--plain", *SMALL)
    assert done.returncode == 3 and "exponential" not in done.stderr


@pytest.mark.parametrize("limit", [SMALL, BRIEF])
def test_explain_goes_by_a_sample(ask, limit):
    done = ask("explain", "doubling", *limit)
    assert done.returncode == 0 and "at least" in done.stdout
    assert "grow exponentially: 2 times" in done.stdout and "Each state took about" in done.stdout


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("before", "first draw"),
        ("between", "between two draws"),
        ("wide", "1,000,000,000 options"),
        ("helped", "slow_helper"),
        ("traced", "grid(n, n)"),
        ("top.py", "top level"),
    ],
)
def test_explain_says_where_it_was_held_up(ask, model, words):
    done = ask("explain", model, *BRIEF)
    assert done.returncode == 0 and words in done.stdout


def test_explain_names_a_draw_with_too_many_options(ask):
    done = ask("explain", "wide", "n=10**18")
    assert done.returncode == 0 and "too many to follow, at line 33" in done.stdout


def test_sizes_that_round_alike_are_not_set_side_by_side(run, folder):
    (folder / "long.py").write_text("from random import randint\ndef long(n): return len([0] * n) + randint(0, 1)\n")
    done = run("mean", "long.py", "n=99_000_000", "--memory", "755M")
    assert done.returncode == 3 and "needs 755 MB" in done.stderr and "more than is left" in done.stderr


def chain_of_constants(length):
    lines = ["a0 = 0", *(f"a{i} = a{i - 1} + 1" for i in range(1, length + 1))]
    return [*lines, f"def model(): return randint(0, 0) + a{length}"]


def chain_of_calls(length):
    lines = ["def f0(x): return x", *(f"def f{i}(x): return f{i - 1}(x) + 1" for i in range(1, length + 1))]
    return [*lines, f"def model(): return f{length}(randint(0, 0))"]


def chain_of_draws(length):
    return ["def f0(): return randint(0, 0)", *(f"def f{i}(): return f{i - 1}() + 1" for i in range(1, length + 1))]


@pytest.mark.parametrize(
    ("chain", "length"), [(chain_of_constants, 5000), (chain_of_calls, 900), (chain_of_draws, 300)]
)
def test_long_chains_compile(run, folder, chain, length):
    (folder / "chain.py").write_text("\n".join(["from random import randint", *chain(length)]))
    assert run("mean", "chain.py", "--quiet").stdout == f"{length}\n"
