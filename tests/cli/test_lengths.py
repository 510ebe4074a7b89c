"""Recurrences, growth, far terms and ranges, against the same model solved one length at a time."""

import json
from fractions import Fraction
from random import Random

import pytest

from program_under_test import statesum

HEADER = "from random import choice, randint\nfrom math import exp\nfrom statesum import *\n\ndef model(n=5):\n"


@pytest.fixture
def run(tmp_path):
    def run(body, question, *words):
        (tmp_path / "m.py").write_text(HEADER + "".join(f"    {line}\n" for line in body.splitlines()))
        return statesum(question, "m.py", *words, "--json", "--timeout", "60", cwd=tmp_path)

    return run


def answers(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def one_by_one(run, body, question, last):
    """A descending range is never answered by one sweep."""
    return [Fraction(answer["exact"]) for answer in answers(run(body, question, f"n={last}..1:-1"))][::-1]


def expect_recurrence(run, body, question, last):
    (found,) = answers(run(body, "recurrence", "--in", "n", "--of", question))
    terms = [0, *one_by_one(run, body, question, last)]
    coefficients = [Fraction(text) for text in found["coefficients"]]
    start = int(found["valid_from"])

    def holds(n):
        return terms[n] == sum(c * terms[n - lag] for lag, c in enumerate(coefficients, 1))

    assert start < last and all(holds(n) for n in range(start, last + 1))
    assert start == len(coefficients) + 1 or not holds(start - 1)

    denominator = [Fraction(text) for text in found["denominator"]]
    product = [sum(d * terms[n - lag] for lag, d in enumerate(denominator[: n + 1])) for n in range(last)]
    assert product == [Fraction(text) for text in found["numerator"]] + [0] * (last - len(found["numerator"]))
    return found


LENGTHS = [
    ("g = grid(2, 2 * n + 1)\nreturn not any(a and b for a, b in g.pairs())", "prob"),
    ("g = grid(n, 2)\nreturn all(x == 0 for (r, c), x in g.items() if (r + c) % 3 == 0)", "count"),
    ("g = grid(n, 2)\nreturn sum(g.cells()) % 3 == 1", "count"),
    ("g = grid(n, 2, weights=[1, 2])\nreturn sum(a * b - 1 for a, b in g.pairs())", "mean"),
    ("g = grid(n, 2)\nreturn all(g[r][0] <= g[r + 1][1] for r in range(n - 1)) and g[n - 1][0] == 1", "count"),
    ("g = grid(n, 2)\nreturn all(g[r][0] <= g[(r + 1) % n][1] for r in range(n))", "count"),
    ("g = grid(n, 2)\nreturn n < 30 or g[20][0] == 0", "count"),
    ("g = grid(n, 2)\nweigh(2 ** sum(g.cells()))\nreturn g.clusters(1) <= 1", "total"),
    ("weigh(2 ** grid(2, n).clusters(1))", "total"),
    ("weigh(5 * 3 ** (2 * edges(n, 2).components() - 1))", "total"),
    ("return edges(n, 2, 1 / 3).components()", "mean"),
    ("s = 0\nfor _ in range(2 * n - 3):\n    s = (s + choice([1, 1, 3])) % 4\nreturn s == 1", "prob"),
    ("s = t = 0\nfor _ in range(n):\n    s = randint(s, 2)\n    t += s\nreturn t", "mean"),
    ("for _ in range(n):\n    x = randint(1, 3)\n    while x == 3:\n        x = randint(1, 4)\nreturn x == 1", "prob"),
]


@pytest.mark.parametrize(("body", "question"), LENGTHS)
def test_a_recurrence_holds_for_terms_that_were_solved_alone(run, body, question):
    expect_recurrence(run, body, question, 70)


@pytest.mark.parametrize(("body", "question"), LENGTHS)
def test_a_range_in_one_sweep_gives_the_terms_that_are_solved_alone(run, body, question):
    together = [Fraction(answer["exact"]) for answer in answers(run(body, question, "n=1..70"))]
    assert together == one_by_one(run, body, question, 70)


@pytest.mark.parametrize("seed", range(12))
def test_random_rules_have_their_recurrences_far_terms_and_growth(run, seed):
    rng = Random(seed)
    allowed = [(a, b) for a in range(3) for b in range(3) if rng.random() < 0.7]
    offsets = rng.choice(["ORTHOGONAL", "[(1, 0), (1, 1)]", "[(1, -1), (0, 1)]"])
    body = f"g = grid(n, 2, 3)\nreturn all(pair in {allowed} for pair in g.pairs({offsets}))"
    expect_recurrence(run, body, "count", 40)

    far = int(answers(run(body, "count", "n=3000"))[0]["exact"])
    swept = body.replace("grid(n,", "grid(600,").replace("return", "g[300, 0]\nreturn")
    assert answers(run(body, "count", "n=600"))[0]["exact"] == answers(run(swept, "count"))[0]["exact"]

    (growth,) = answers(run(body, "growth", "--in", "n"))
    if far > 10**100:
        assert float(growth["decimal"]) == pytest.approx(2 ** (far.bit_length() / 3000), rel=0.01)
    else:
        assert float(growth["decimal"]) in (0, pytest.approx(1))


@pytest.mark.parametrize(
    "body",
    [
        "return not any(all(x for (x,) in block) for block in grid(n, 1).windows(101, 1))",
        "ones = 0\nfor _ in range(n):\n    ones = (ones + 1) * randint(0, 1)\n    require(ones < 101)\nreturn True",
    ],
    ids=["grid", "process"],
)
def test_the_true_recurrence_is_found_where_a_hundred_terms_obey_a_shorter_one(run, body):
    assert one_by_one(run, body, "count", 100) == [2**n for n in range(1, 101)]
    assert expect_recurrence(run, body, "count", 110)["coefficients"] == ["1"] * 101


# Each does nothing until the lattice is longer than the first lengths that are traced.
LATE_RULES = [
    "return all(g[r][0] for r in range(16, n))",
    "return all(g[r][0] for r in range(n - 16))",
    "return all(g[r][0] for r in range(16, n, 2))",
    "return all(g[r][0] for r in range(0, n, 16))",
    "return all(g[r][0] for r in range(n)[16:])",
    "return len(range(n, 16, -1)) == 0",
    "return all(g.cells()[16:])",
    "return all(a and b for a, b in g.pairs([(16, 0)]))",
    "return all(all(cells) for cells in g.stencil([(0, 0), (1, 0), (16, 0)]))",
    "return g.clusters(1, [(1, 0), (16, 0)]) <= 1",
]


@pytest.mark.parametrize("body", [f"g = grid(n, 1)\n{rule}" for rule in LATE_RULES] + ["tiling(n, 1, ['#', '#' * 16])"])
def test_a_rule_that_begins_late_is_never_missed(run, body):
    together = [Fraction(answer["exact"]) for answer in answers(run(body, "count", "n=1..19"))]
    assert together == one_by_one(run, body, "count", 19)

    done = run(body, "recurrence", "--in", "n", "--memory", "100M")
    if done.returncode == 0:
        expect_recurrence(run, body, "count", 40)
    else:
        assert "not a length" in done.stderr or done.returncode == 3


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return grid(n, n)[0][0] == 1", "both sides"),
        ("return grid(2, 2, n)[0][0] == 1", "no side"),
        ("g = grid(n, 1)\nreturn g[n // 2][0] <= g[0][0]", "m.py:7"),
        ("g = grid(n, 1)\nreturn all(x == 0 for (r, c), x in g.items() if r == 5000)", "m.py:7"),
        ("g = grid(n, 1)\nreturn n != 5000", "m.py:7"),
        ("g = grid(n, 1)\nreturn sum(g.cells()) != 5000", "not a length"),
        ("g = grid(n, 1)\nreturn all(x == 0 for (r, c), x in g.items() if r % 97 == 96)", "m.py:7"),
        ("return randint(1, n) == 1", "not as the count of a loop"),
        ("x = 0\nfor i in range(n):\n    x = randint(0, i % 2)\nreturn x == 0", "variable unread"),
        ("x = 0\nfor _ in range(n):\n    x += choice([-1, 1])\nreturn x == 0", "new states"),
    ],
)
def test_what_is_not_a_length_is_refused_with_the_reason(run, body, reason):
    done = run(body, "recurrence", "--in", "n")
    assert done.returncode == 2 and "`n` is not a length" in done.stderr and reason in done.stderr


def test_real_weights_have_growth_and_far_terms_but_no_recurrence(run):
    body = "g = grid(n, 1)\nweigh(exp(sum(g.cells())))"
    (growth,) = answers(run(body, "growth", "--in", "n", "--of", "total", "--counts"))
    assert growth["decimal"].startswith("3.71828182")
    (far,) = answers(run(body, "total", "n=10**9", "--counts"))
    assert far["decimal"].endswith("e+570342304")
    assert "no exact recurrence" in run(body, "recurrence", "--in", "n", "--of", "total").stderr


@pytest.mark.parametrize("rule", ["not any(a and b for a, b in g.pairs())", "all(a != b for a, b in g.pairs())"])
def test_growth_reaches_any_tolerance(run, rule):
    """The recurrence's polynomial changes sign between the bounds."""
    body = f"g = grid(n, 3, 3)\nreturn {rule}"
    (growth,) = answers(run(body, "growth", "--in", "n", "--tol", "1e-60"))
    (recurrence,) = answers(run(body, "recurrence", "--in", "n"))
    low, high = Fraction(growth["low"]), Fraction(growth["high"])
    below, above = (
        1 - sum(Fraction(each) / x**lag for lag, each in enumerate(recurrence["coefficients"], 1)) for x in (low, high)
    )
    assert below <= 0 <= above and high - low <= Fraction(low, 10**60)


@pytest.mark.parametrize(
    "rule", ["r < n - 1 or g[r, 0] == 0", "r + 3 < n or g[r, 0] != g[r, 1]", "n > 30 or r < n - 2 or g[r, 1]"]
)
def test_rules_near_the_far_end_leave_a_length(run, rule):
    expect_recurrence(run, f"g = grid(n, 2)\nreturn all({rule} for r in range(n))", "count", 60)
