"""Under plain Python, lattices mean what they mean to the engine."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

import statesum
from statesum import KING, KNIGHT, TRIANGULAR, decide, edges, grid, require, tiling, weigh

SHAPES = [
    {"rows": rows, "cols": cols, "wrap": wrap, "where": where}
    for rows, cols in [(0, 2), (1, 1), (1, 3), (2, 2), (3, 2)]
    for wrap in [None, "rows", "cols", "both"]
    for where in [None, lambda row, col: (row, col) != (0, 1)]
]


def grid_views(rows, cols, wrap, where):
    g = grid(rows, cols, wrap=wrap, where=where)
    local = (
        g.pairs(),
        g.pairs(KNIGHT),
        g.neighbors(TRIANGULAR),
        g.windows(2, 2),
        g.stencil([(1, 0), (0, 1)]),
        g.stencil(),
    )
    whole = g.cells(), g.items(), g.rows(), g.cols(), [(g[row][-1], g[row, 0]) for row in range(rows)]
    groups = g.clusters(1), g.clusters(0, KING), g.joined(1, "top", "bottom"), g.joined(0, (0, 0), "right", KING)
    return str([list(view) for view in local + whole]), groups


def edge_views(rows, cols, wrap, where):
    e = edges(rows, cols, wrap=wrap, where=where)
    paths = e.is_path(), e.is_path((0, 0), (rows - 1, cols - 1)), e.is_path((0, 0), (0, 0))
    return e.count(), tuple(e.degrees()), e.components(), e.joined("left", "right"), e.is_forest(), e.is_cycle(), paths


def tile_counts(rows, cols, wrap, where, rotate=True):
    t = tiling(rows, cols, ["#", "##", "##/#."], rotate=rotate, wrap=wrap, where=where)
    return t.count(0), t.count(1), t.count()


@pytest.mark.parametrize("shape", SHAPES)
def test_every_grid(shape, monkeypatch):
    exact = statesum.dist(grid_views, shape, counts=True, sweep="none")

    simulated = Counter()
    for cells in itertools.product([0, 1], repeat=len(grid(**shape).cells())):
        monkeypatch.setattr(random, "choices", lambda *_, k, cells=cells: cells)
        simulated[grid_views(**shape)] += 1
    assert simulated == dict(exact)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape["rows"] < 3 or shape["wrap"] != "both"])
def test_every_set_of_edges(shape, monkeypatch):
    exact = statesum.dist(edge_views, shape, counts=True, sweep="none")

    simulated = Counter()
    for draws in itertools.product([0, 0.9], repeat=edges(**shape, p=1).count()):
        monkeypatch.setattr(random, "random", iter(draws).__next__)
        simulated[edge_views(**shape)] += 1
    assert simulated == dict(exact)


@pytest.mark.parametrize("rotate", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_cover_has_one_rank(shape, rotate, monkeypatch):
    exact = statesum.dist(tile_counts, {**shape, "rotate": rotate}, counts=True)
    covers = sum(exact.values())

    simulated = Counter()
    for rank in range(covers):
        monkeypatch.setattr(random, "randrange", {covers: rank}.__getitem__)
        simulated[tile_counts(**shape, rotate=rotate)] += 1
    assert simulated == dict(exact)


def test_trials_heed_require_weigh_and_the_number_of_covers():
    def model():
        n = random.randint(1, 5)
        require(n != 2)
        weigh(Fraction(1, n))
        return tiling(2, n, ["##"]).count()

    simulation = statesum.simulate(model, trials=4000, seed=1)
    assert simulation.kept == pytest.approx(3200, abs=150)
    assert simulation.outcomes == pytest.approx({n: float(p) for n, p in statesum.dist(model).items()}, abs=0.03)


def test_a_dropped_run_raises():
    for drop in [lambda: require(False), lambda: weigh(0), lambda: tiling(3, 3, ["##"])]:
        with pytest.raises(statesum.Dropped):
            drop()
    with pytest.raises(statesum.ModelError, match="none of the 5 trials"):
        statesum.simulate(lambda: require(False), trials=5)


@pytest.mark.parametrize(
    "model",
    [
        lambda: grid(-1, 2),
        lambda: grid(2, 2, wrap="torus"),
        lambda: grid(2, 2, weights=[2, -1]),
        lambda: grid(2, 2).windows(0, 1),
        lambda: grid(2, 2).joined(1, "north", "top"),
        lambda: edges(2, 2, p=2),
        lambda: edges(2, 2).is_path((0, 0), (2, 2)),
        lambda: tiling(2, 2, ["##", "#/#"]),
        lambda: tiling(2, 2, ["xx"]),
        lambda: weigh(-1),
        lambda: decide([]),
    ],
)
def test_both_refuse(model):
    with pytest.raises((ValueError, IndexError)):
        model()
    with pytest.raises(statesum.ModelError):
        statesum.count(lambda: model() is not None)
