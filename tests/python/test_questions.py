"""Each question's answer as Python values, with its parameters, options and errors."""

import math
import pickle
import random
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import statesum
from program_under_test import ROOT
from statesum import decide, edges, grid, require, tiling

EXAMPLES = ROOT / "examples"


def power_grid(m=3, n=3):
    return not any(a and b for a, b in grid(m, n).pairs())


def two_dice():
    return random.randint(1, 6) + random.randint(1, 6)


def echo(value=0):
    return value


def test_numbers():
    assert statesum.count(power_grid) == 63
    assert statesum.prob(power_grid) == statesum.total(power_grid) == Fraction(63, 512)
    assert statesum.variance(two_dice) == Fraction(35, 6)
    assert type(statesum.mean(two_dice)) is int
    assert statesum.mean(two_dice, outcome="(result, result > 11)") == (7, Fraction(1, 36))
    assert statesum.count(power_grid, {"m": 5, "n": 10**18}, mod=10**9 + 7) == 644649995


@pytest.mark.parametrize("model", [EXAMPLES / "power_grid.py", f"{EXAMPLES}/power_grid.py:power_grid"])
def test_files(model):
    assert statesum.prob(model, {"m": 1, "n": 2, "p": 0.1}) == Fraction(99, 100)


def test_integers_of_any_length_go_both_ways():
    huge = -(7**20_000)
    assert statesum.mean(echo, {"value": Fraction(huge, 3**10_000)}) == Fraction(huge, 3**10_000)
    assert list(statesum.dist(echo, {"value": (huge, "1/2")})) == [(huge, "1/2")]


@pytest.mark.parametrize(
    ("given", "returned"),
    [
        *[(same, same) for same in [None, True, "inf", 'it\'s "1e5"\n\\é', -math.inf, (1,), range(1, 9, 2)]],
        (0.1, Fraction(1, 10)),
        (1e-30, Fraction(1, 10**30)),
        (np.float32(0.1), Fraction(1, 10)),
        (np.int64(3), 3),
        ([1, [Fraction(-1, 2)], set()], (1, (Fraction(-1, 2),), frozenset())),
    ],
)
def test_values_come_back(given, returned):
    assert dict(statesum.dist(echo, {"value": given})) == {returned: 1}


def test_an_array_stays_an_array():
    assert statesum.mean(lambda values: sum(values + 1), {"values": np.array([1, 2])}) == 5


def test_bounds():
    bounds = statesum.prob(power_grid, float=True)
    assert Fraction(63, 512) in bounds
    assert 0.2 not in bounds
    assert float(bounds) == pytest.approx(63 / 512)

    huge = statesum.count(power_grid, {"n": 10**6}, float=True, tol=1e-6)
    assert huge.low > Decimal("1e500000")
    with pytest.raises(OverflowError):
        float(huge)


@pytest.mark.filterwarnings("ignore::statesum.Note")
def test_wide_bounds_do_not_pass():
    with pytest.raises(statesum.ToleranceError) as caught:
        statesum.mean(lambda: math.sqrt(2) * math.sqrt(3) - math.sqrt(6) + 0 * random.randint(0, 1))
    assert 0 in caught.value.answer


def test_distribution_and_extremes():
    assert statesum.dist(two_dice, counts=True) == {total: 6 - abs(total - 7) for total in range(2, 13)}
    likeliest = statesum.dist(two_dice, top=1)
    assert (dict(likeliest), likeliest.rest, likeliest.unfinished) == ({7: Fraction(1, 6)}, Fraction(5, 6), 0)
    assert (statesum.max(two_dice).value, statesum.min(two_dice).value, statesum.min(two_dice).runs) == (12, 2, 1)


def test_sequences():
    assert statesum.recurrence(power_grid, {"m": 3}, in_="n").coefficients == (2, 6, 0, -1)
    assert float(statesum.growth(power_grid, {"m": 1}, in_="n")) == pytest.approx((1 + math.sqrt(5)) / 2)


def test_marginals():
    cells = statesum.marginals(lambda: sum(grid(2, 2, where=lambda row, col: row or col).cells()) == 1)
    assert cells[0] == (None, {0: Fraction(2, 3), 1: Fraction(1, 3)})


def test_samples():
    def boards():
        return statesum.sample(power_grid, samples=20, seed=1)

    assert boards() == boards()
    assert len(boards()) == 20
    assert all(a + b < 2 for each in boards() for row in each.cells for a, b in zip(row, row[1:], strict=False))
    assert statesum.sample(two_dice, outcome="result == 12", seed=1)[0].draws == (6, 6)
    assert statesum.sample(lambda: edges(1, 2).count() == 1, seed=1)[0].edges == (((0, 0), (0, 1)),)
    assert statesum.sample(lambda: tiling(1, 2, ["#", "##"]).count() == 1, seed=1)[0].tiles == (1,)


def reroll():
    face = random.randint(1, 6)
    return random.randint(1, 6) if decide(["keep", "again"]) == "again" else face


def test_a_policy_and_its_note():
    with pytest.warns(statesum.Note, match="the player sees") as notes:
        best = statesum.mean(reroll, maximize=True, policy=True)
    assert notes[0].filename == __file__
    assert best.value == Fraction(17, 4)
    assert best.policy[0].title == f"Best picks at line {reroll.__code__.co_firstlineno + 2}"


def test_runs_that_never_end_are_noted():
    def stuck():
        heads = random.randint(0, 1)
        while heads:
            random.randint(0, 1)
        return True

    with pytest.warns(statesum.Note, match="never end, with a chance of 1/2"):
        assert statesum.prob(stuck) == Fraction(1, 2)


def test_a_notebook_shows_text_as_text():
    answer = statesum.dist(lambda: random.choice(["<b>", "a & b"]))
    assert "<b>" not in answer._repr_html_()
    assert "<b>" in "".join(ElementTree.fromstring(answer._repr_svg_()).itertext())
    assert statesum.explain(power_grid)._repr_svg_() is None


def test_an_error_points_at_the_real_line():
    def faulty():
        # A comment and an odd layout, which the engine never sees.
        face   =   random.randint(0, 1)  # fmt: skip
        return   (3,   6 // face)  # fmt: skip

    with pytest.raises(statesum.ModelError) as caught:
        statesum.mean(faulty)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (__file__, faulty.__code__.co_firstlineno + 3, 24)
    assert "(3,   6 // face)" in str(error)


@pytest.mark.parametrize(
    ("arguments", "options", "kind", "words"),
    [
        ((power_grid,), {"m": 4}, TypeError, "go in a dict"),
        ((power_grid,), {"length": "n"}, TypeError, "in_"),
        ((power_grid,), {"mod": 1}, ValueError, "from 2"),
        ((power_grid,), {"mod": 1e9}, TypeError, "whole number"),
        ((power_grid,), {"mod": 7, "float": True}, ValueError, "exclude each other"),
        ((power_grid,), {"memory": "lots"}, ValueError, "500M"),
        ((power_grid,), {"top": 3}, statesum.ModelError, "`top=` does not apply"),
        ((power_grid, {"k": 1}), {}, statesum.ModelError, "no parameter `k`"),
        ((power_grid, {"m": math.nan}), {}, statesum.ModelError, "nan"),
        ((power_grid, {"m": np.eye(2)}), {}, statesum.ModelError, "must be an integer, not this ndarray"),
        ((power_grid, {"m": 40, "n": 40}), {"memory": "20M"}, statesum.LimitError, "memory"),
        ((power_grid, [4]), {}, TypeError, "a dict"),
        ((True,), {}, TypeError, "without calling it"),
        (("missing.py",), {}, statesum.ModelError, "cannot read missing.py"),
        ((lambda: require(False) or True,), {}, statesum.ModelError, "kept"),
    ],
)
def test_refusals(arguments, options, kind, words):
    with pytest.raises(kind, match=words):
        statesum.prob(*arguments, **options)


def test_a_star_import_shadows_nothing():
    names = {}
    exec("from statesum import *", names)
    assert "grid" in names
    assert not names.keys() & {"max", "min", "sample", "count", "mean"}


def test_a_simulation_gives_estimates():
    found = statesum.mean(two_dice, simulate=True, trials=2000, seed=1)
    assert isinstance(found, statesum.Estimate) and found.trials == 2000
    assert abs(float(found) - 7) < 5 * found.standard_error < 0.5
    assert found == statesum.mean(two_dice, simulate=True, trials=2000, seed=1)
    assert "simulated" in repr(statesum.dist(two_dice, simulate=True, trials=2000, seed=1))
