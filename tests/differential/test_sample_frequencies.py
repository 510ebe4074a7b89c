"""The frequencies of seeded samples, against weights that are worked out here and against `dist` and `marginals`."""

import json
import math
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from program_under_test import ROOT, statesum
from programs import write_program

MODELS = ROOT / "tests" / "differential" / "models" / "sampled.py"
SAMPLES = 4000


def ask(question, name, *words):
    done = statesum(question, f"{MODELS}:{name}", *words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def samples(name, *words, count=SAMPLES):
    return ask("sample", name, "--samples", count, "--seed", 1, *words)["samples"]


def expect_frequencies(seen, weights):
    """Pearson's statistic must lie within five standard deviations of its mean."""
    counts, total = Counter(seen), sum(weights.values())
    assert set(counts) <= set(weights)
    expected = {key: counts.total() * weight / total for key, weight in weights.items()}
    statistic = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    assert statistic < len(weights) + 5 * math.sqrt(2 * len(weights))


def runs(*options):
    return product(*(range(1, option + 1) if isinstance(option, int) else option for option in options))


def first_two_heads(length):
    return (flips for flips in product("HT", repeat=length) if "".join(flips).find("HH") == length - 2)


WEIGHTS = {
    "weighed_dice": {(a, b): a * {1: 1, 2: 2, 5: 3}[b] for a, b in runs(6, (1, 2, 5)) if a + b >= 7},
    "pool": {run: 1 for run in runs(4, 4, 4) if sum(run) - min(run) == 6},
    "several_at_once": {run: 1 for run in product(range(3), repeat=3) if sum(run) == 3},
    "birthdays": {run: 1 for run in runs(7, 7, 7) if len(set(run)) == 2},
    "history": {run: 2**-length for length in range(4, 8) for run in first_two_heads(length)},
    "window": {(a, 1): 1 for a in range(2, 41, 7)},
    "long_loop": {(1,) * place + (0,) + (1,) * (17 - place): 1 for place in range(18)},
    "helper": {run: 1 for run in runs(2, 3, 2, 3) if sum(run[:2]) == sum(run[2:])},
    "cards": Counter((order,) for order in permutations([1, 1, 2, 3, 4]) if order[0] < order[2]),
    "hand": {(order,): 1 for order in permutations(range(6), 3) if sum(order) == 7},
    "real_weights": {(face,): math.exp(face) for face in (1, 2, 3)},
}


def draws_of(sample):
    values = map(json.loads, (draw.replace("'", '"') for draw in sample["draws"]))
    return tuple(tuple(value) if isinstance(value, list) else value for value in values)


@pytest.mark.parametrize("name", WEIGHTS)
def test_each_run_comes_by_its_weight(name):
    expect_frequencies(map(draws_of, samples(name)), WEIGHTS[name])


def test_reals_are_uniform_within_what_the_run_has_seen():
    drawn = [draws_of(sample) for sample in samples("reals")]
    expect_frequencies(
        [(int(a * 16), int(b * 4), c) for a, b, c in drawn], dict.fromkeys(runs(range(4), range(12, 16), [3]), 1)
    )


def test_frequencies_agree_with_dist():
    exact = ask("dist", "weighed_dice", "--outcome", "first if result else None")["outcomes"]
    weights = {each["outcome"]: Fraction(each["exact"]) for each in exact if each["outcome"] != "None"}
    expect_frequencies([sample["draws"][0] for sample in samples("weighed_dice")], weights)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("colors", []),
        ("colors", ["--sweep", "none"]),
        ("colors", ["rows=5", "cols=3", "wrap=cols"]),
        ("colors", ["rows=3", "cols=6"]),
        ("torus", []),
    ],
)
def test_frequencies_agree_with_marginals(name, words):
    grids = [sample["cells"] for sample in samples(name, *words)]
    for row, cells in enumerate(ask("marginals", name, *words, "--float")["cells"]):
        for col, cell in enumerate(cells):
            weights = (
                {None: 1} if cell is None else {each["outcome"]: float(each["decimal"]) for each in cell["outcomes"]}
            )
            expect_frequencies([grid[row][col] for grid in grids], weights)


@pytest.mark.parametrize("sweep", ["general", "none"])
@pytest.mark.parametrize("words", [[], ["rows=1", "cols=7", "wrap=cols"], ["rows=3", "cols=5"]])
def test_tilings_are_uniform(sweep, words):
    drawn = samples("pieces", *words, "--sweep", sweep)
    covers = [str(sample["cells"]) for sample in drawn]
    assert len(set(covers)) == int(ask("count", "pieces", *words)["exact"])
    expect_frequencies(covers, dict.fromkeys(covers, 1))

    for sample in drawn[:50]:
        sizes = Counter(int(piece) for row in sample["cells"] for piece in row)
        assert [sizes[piece] for piece in range(len(sizes))] == [2 - int(tile) for tile in sample["tiles"]]


@pytest.mark.parametrize("sweep", ["general", "none"])
@pytest.mark.parametrize(("rows", "cols", "count"), [(3, 3, 12), (2, 4, 8)])
def test_paths_come_by_the_chances_of_their_edges(sweep, rows, cols, count):
    drawn = samples("paths", f"rows={rows}", f"cols={cols}", "--sweep", sweep)
    paths = [frozenset((tuple(a), tuple(b)) for a, b in sample["edges"]) for sample in drawn]
    assert len(set(paths)) == count
    expect_frequencies(paths, {path: 2.0 ** -len(path) for path in paths})

    for path in set(paths):
        degrees = Counter(end for edge in path for end in edge)
        assert {end for end, degree in degrees.items() if degree != 2} == {(0, 0), (rows - 1, cols - 1)}


@pytest.mark.parametrize("real", [True, False])
def test_a_model_may_draw_after_its_lattice(real):
    assert ask("prob", "draws_after_a_grid", f"real={real}")["exact"] == "1/8"
    [sample] = samples("draws_after_a_grid", f"real={real}", count=1)
    assert sample["cells"] == [["1"]] and len(sample["draws"]) == 1


def test_more_samples_leave_the_first_ones_as_they_were():
    for name in ("cards", "torus"):
        assert samples(name, count=9)[:3] == samples(name, count=3)


@pytest.mark.parametrize(("name", "cause"), [("endless", "no end"), ("hopeless", "no run succeeds")])
def test_refusals(name, cause):
    done = statesum("sample", f"{MODELS}:{name}")
    assert done.returncode == 2 and cause in done.stderr


def test_random_programs_can_be_sampled(tmp_path):
    """A real run must never break a guess that was proved on the merged states."""
    sampled = 0
    for seed in range(150):
        model = tmp_path / f"{seed}.py"
        model.write_text(write_program(seed).text)
        words = [f"{model}:model", "--outcome", "len(str(result)) % 2 == 1"]
        total = statesum("total", *words, "--quiet")
        done = statesum("sample", *words, "--samples", 10, "--seed", seed)
        assert done.returncode == (2 if total.stdout in ("", "0\n") else 0), (seed, done.stderr)
        sampled += done.returncode == 0
    assert sampled > 50
