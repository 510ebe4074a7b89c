"""Arrays of several dimensions, and numpy's further functions, against numpy itself."""

import itertools
import re

import pytest

from test_numpy import compare

# All depends on the draw `x`. `after` shows what a write to a view does to the array.
PROGRAM = """
import random
import numpy as np

def look(r):
    return np.shape(r), np.array([r]).tolist()

def put(r, index, value):
    r[index] = value
    return r

def add(r, index, value):
    r[index] += value
    return r

def after(r, view):
    view[...] = 9
    return r

def then(r, action):
    action(r)
    return r

def attempt(x):
    v, g = np.array([3, x, 1, 1], dtype=int), np.array([[5, x, 2], [1, 4, 2 * x]], dtype=int)
    try:
        return {expression}
    except TypeError:
        return "TypeError"
    except ValueError:
        return "ValueError"
    except IndexError:
        return "IndexError"

def model():
    return attempt(random.randrange(3))
"""

CUBE = "(np.arange(24).reshape(2, 3, 4) * (x + 1) % 7)"
EMPTY = "np.zeros((0, 3))"
SMALL = "v.astype(np.int8)"

SHAPES = [
    "g.shape, g.ndim, g.size, len(g), np.size(g, 1), np.ndim(x), g.T, g.T.T, v.T", "[row.sum() for row in g], list(g)",
    "g.reshape(3, 2), g.reshape(-1), g.reshape((1, -1))",
    "v.reshape(-1, 1), v.reshape(2, 2).T, g.T.ravel(), g.flatten()", "g.reshape(4, -1)",
    "C.transpose(1, 2, 0), C.T, np.transpose(C, (2, 0, 1)), np.swapaxes(C, 0, 1)",
    "np.expand_dims(g, 1), np.squeeze(g[:, None, :1]), np.flip(g), np.fliplr(g), np.flipud(g), np.flip(C, 1)",
    "np.zeros((2, 1)), np.ones([1, 2], dtype=bool), np.full((2, 2), x)",
    "np.full((2, 4), v), np.eye(2, 3, 1), np.identity(2)",
    "np.zeros_like(g), np.ones_like(g > 1), np.full_like(g, 2.5), np.empty((2, 0)), np.empty_like(g).shape",
    "np.array([v, v > 1]), np.array([(x > 0, True)])",
    "np.array([g, g]), np.array([range(2), [0.5, x]]), np.array([[]])", "np.array([[1, 2], [x]])",
    "np.array([[1, 2], x])", "g.dtype == int, g.dtype != np.float64, (g > 1).dtype == 'bool'",
    "np.zeros(2, dtype=(g > 1).dtype), g.astype(bool), g.tolist(), g[:1, :1].item(), 4 in g, 3 in g", "bool(g)",
    "look(E.T), look(E.sum(axis=0)), look(E.sum(axis=1))",
    "look(E[:, 1]), look(g[g[:, 0] > 9]), look(E + g[0]), E.sum()",
    "np.array([['a', 'b'], ['c', 'd']])[:, x % 2], (np.array([['a', 'b']]) == 'a').sum(axis=1)",
]  # fmt: skip

INDEXES = [
    "g[1, x], g[-1, -1], g[0][x], g[:, x], g[1, :]",
    "g[::-1, 1:], g[..., 0], g[None], g[:, None], v[None, :], v[1, None]",
    "g[g > 1], g[g[:, 1] > 0], g[:, g[0] > 1], g[[1, 0]], g[:, [2, x]], g[[0, 1], [x, 0]], g[np.arange(2), v[1:3]]",
    "v[g % 4], g[[[0], [1]], [0, 2]], g[np.where(g > 2)], g[1, [0, 0]], g[[], :].shape, C[C[:, :, 0] > 2]",
    "C[[0, 1], :, [1, x]], C[:, [0, 1], [1, x]], C[0, :, [1, 2]], C[:, 1, [0, 3]], C[..., [0]], C[1, ::2, ::-1]",
    "g[2, 0]", "g[:, 3]", "g[0, 0, 0]", "g[v > 1]", "g[[0, 1], [0, 1, 2]]", "v[0, 1]", "put(g, (0, x), 7.5)",
    "put(g, 0, 8)", "put(g, 1, g[0])", "put(g, g > 1, 0)", "put(g, (..., 0), [7, 8])",
    "put(g, ([0, 1], [x, 0]), [7, 8])", "put(g, [1, 0], g)", "put(g, ..., g[::-1, ::-1])", "put(g, ..., [[7], [8]])",
    "put(g, 0, [1, 2])", "add(g, (..., x), 1)", "add(g, g > 2, 10)", "add(g, (1, 1), x)", "add(g, ..., g[0])",
    "add(v, [0, 0, x], 1)", "after(g, g[0])", "after(g, g[:, x])", "after(g, g.T[1:])", "after(g, g[[0]])",
    "after(v, v.reshape(2, 2)[:, 0])", "after(g, g.flatten())", "after(g, np.flip(g, 1)[:, 0])", "after(g, g.copy())",
    "after(g, np.array(g))", "after(v, np.array([v, v]))", "after(v, v[:, None][x])", "after(g, g[g[:, 0] > 0])",
    "after(g, np.vstack([g, g]))", "after(g, np.stack([g], 1))", "after(g, g.astype(int))", "after(g, np.tile(g, 1))",
    "after(g, g.sum(axis=0, keepdims=True)), after(g, np.roll(g, 0)), after(g, np.sort(g[:1], axis=0))",
    "then(g, lambda r: r.sort())", "then(g, lambda r: r.sort(axis=0))", "then(g, lambda r: r[:, 1].sort())",
    "then(g, lambda r: r.T.fill(x))", "then(g[:, 0], lambda _: put(g, 0, 7))", "put(np.zeros((2, 2)), (0, 0), 0.5)",
]  # fmt: skip

OPERATORS = [
    "g + g[0], g * g[:, :1], v[:, None] == v, 2 - g, g / 2",
    "-g, ~(g > 1), (g > 1) & (g < 5), g + [[1], [2]], abs(g - 3)", "g + v", "C + C[0], C * C[:, :1, :1]",
    "g @ g.T, g @ g[0], g[:, 0] @ g, g.dot(g.T), np.dot(v, v), np.dot(2, g)", "g @ g",
    "(g > 1) @ (g.T > 1), np.outer(v, g[0]), np.trace(g), np.diag(g), np.diag(v), np.linalg.matrix_power(g[:, :2], 5)",
    "np.where(g > 1, g, -1), np.where(g[0] > 1, [[1], [2]], 0.5)",
    "np.where(g > 1), np.argwhere(g > 1), np.flatnonzero(g)",
    "np.maximum(g, 2), np.minimum(g, g[0]), np.maximum(x, 0.5), np.clip(g, 1, 3), g.clip(max=2), np.clip(x, None, 1)",
    "np.logical_and(g, g > 1), np.logical_or(v > 2, x), np.logical_not(v), np.logical_xor(x, 1), np.isin(g, [2, x])",
    "np.add(x, 1), np.subtract(g, 1), np.multiply([1, 2], x)",
    "np.divide(g, 4), np.power(g, 2), np.square(v), np.mod(v, 2)", "np.floor(g / 2), np.ceil(-g / 2), np.round(g / 4)",
    "np.round(g / 3, 2), np.sign(g - 2), np.trunc(-g / 2), g.round()",
    "np.sqrt(g), np.sqrt(x), np.exp(v), np.log(v + 1), np.log2(8), np.hypot(v, 4), np.linalg.norm(g, axis=1), np.e",
    "np.sin(v), np.cos(x), np.pi", "np.isclose(g / 3, 0.666667), np.allclose(v, v + 1e-9), np.allclose(x, 1)",
    "np.array_equal(g, g.T.T), np.array_equal(g, g.ravel()), np.array_equal(g, g + x)", "sum(g), sum(g > 1), sum(g, 1)",
    "np.arange(0, 1, 0.25), np.arange(0.5, x)",
    "np.arange(0, 1, 0.1), np.linspace(0, x, 3), np.linspace(1, 2, 4, False)", "np.apply_along_axis(np.mean, 1, g)",
    "np.apply_along_axis(lambda r: len(set(r)), 0, g), np.apply_along_axis(np.sort, 0, g)",
    "np.vectorize(lambda p, q: p > q)(g, 1), np.vectorize(lambda p: p / 2, otypes=[float])(v)",
    "S + 1, S.sum() * 1000, (S * 40).cumsum(), S[0] + 1, S / 2",
    "S + v * 100, S.mean(), np.uint8(x) + 3, S > 1000, sum(S)",
    "add(S, 0, 5), np.zeros((1, 2), dtype='int32'), S.max()",
    "v.astype(np.uint8).sum(), [5, 6, 7][S[1]], np.array([S[0], 300]) * 300",
]  # fmt: skip

WHOLES = [
    "np.median(v), np.median(g), np.percentile(v, 30), np.percentile(g, [25, 50], axis=1), np.quantile(v, [0.1, 1])",
    "np.average(v, weights=[1, 2, 3, 4]), np.average(g, 0, [1, 3])",
    "np.average(g, axis=1, weights=g + 1), v.var(ddof=1)",
    "np.bincount(v), np.bincount(v, minlength=6), np.bincount(v, weights=v / 2), np.bincount(v > 1)",
    "np.bincount(v - 1)", "np.unique(g), np.unique(g, return_counts=True)",
    "np.unique(v, True, True), np.intersect1d(v, g), np.setdiff1d(g, v)",
    "np.histogram(v, 4), np.histogram(g, [0, 2, 4]), np.histogram(v, 2, (0, 2), density=True), np.histogram([x], 2)",
    "np.concatenate([g, g]), np.concatenate((g, g > 1), axis=1)",
    "np.concatenate([v, [0.5]]), np.concatenate([g, v], None)", "np.concatenate([g, g.T])",
    "np.hstack([v, x]), np.hstack([g, g]), np.vstack([g, g[0]]), np.append(g, g, axis=1)",
    "np.stack([v, v + 1], axis=1), np.stack([g, g + 1], -1)",
    "np.column_stack([v, v > 1]), np.column_stack([g, g[:, 0]])",
    "np.repeat(v, 2), np.repeat(x, 2), np.repeat(g, [1, x], axis=0), np.tile(v, 2), np.tile(v, (2, 1)), np.tile(g, 2)",
    "np.delete(v, x), np.delete(g, [0, -1], axis=1)",
    "np.delete(g, 0, 0), np.delete(v, v > 1), np.delete(v, np.where(v == 1))", "np.delete(v, 4)",
    "np.insert(v, x, 7), np.insert(v, -1, [7, 8]), np.insert(g, 0, 0, axis=1), np.insert(g, 1, g[0], 0)",
    "np.roll(v, x), np.roll(g, -1), np.roll(g, 1, axis=0), np.diff(v, 2), np.diff(g, axis=0), np.diff(g > 1)",
    "np.argsort(v, kind='stable'), np.argsort(g + [0, 0.1, 0.2]), np.searchsorted([1, 1, 2], v, side='right')",
    "np.digitize(g, [1, 3]), np.searchsorted(v.cumsum(), 4), C.sum(axis=(0, 2)), C.max(axis=(1, 2), keepdims=True)",
]  # fmt: skip

DOUBTFUL = [
    "after(g, g.ravel())", "after(g, g.T.ravel())", "after(g, (g.T + 0).reshape(-1))", "after(g, np.diag(g))",
    "then(g.ravel(), lambda _: put(g, 0, 7))", "then(g.T.ravel(), lambda _: put(g, 0, 7))", "after(v, v[::2].ravel())",
    "np.array([1.0, 2.0]).dtype == int", "str(g.dtype)", "list(g.dtype)", "np.arange(1, 1.3, 0.1)", "np.argsort(v)",
    "np.sqrt(v - 1) > 0", "np.log(v) > 0", "np.sqrt(v > 0)", "g.sum(axis=2)", "E.max(axis=0)", "E.max(axis=1)",
    "np.zeros((0, 0)).max(axis=1)", "E.mean(axis=0) > 0", "np.median([]) > 0", "g[0, 0, ...].shape", "g[None, [0]]",
    "S * 100", "S[0] * 100", "S + 200", "sum(S * 40)", "sum(list(S * 40))", "S * S * 30", "(v * 100).astype(np.int8)",
    "v.astype(np.uint8) - 2", "v.astype(np.uint8).sum() - 9", "-v.astype(np.uint8)", "np.diff(v.astype(np.uint8))",
    "S + v.astype(np.uint8)", "put(S * 2.0, 0, 0.5)", "put(S, 0, 300)", "(S * 20) @ (S * 20)", "np.abs(S - 3 - 125)",
    "np.vectorize(lambda p: p / 2 if p < 3 else 1)(v)", "np.apply_along_axis(lambda r: 1 if r[0] > 1 else 0.5, 1, g)",
    "np.insert(np.array([1, 2]), 0, 0.5)", "np.full_like([1, 2], 0.5)", "put(np.floor(g), 0, 0.5)", "max(g)",
    "sorted(g)", "then(g[:1], random.shuffle)", "np.random.choice(g)", "np.searchsorted(v, 2)", "np.zeros(())",
    "np.power(v, -1)",
]  # fmt: skip

REDUCTIONS = "sum mean any all max min argmax argmin prod count_nonzero std var median ptp".split()


def along_axes():
    for array, axis in itertools.product(["g", "g.T", "(g > 1)", "C", "v"], [None, 0, -1]):
        names = [name for name in REDUCTIONS if name != "ptp" or ">" not in array]
        for keeps in (False, True):
            calls = ", ".join(f"np.{name}(a, axis={axis}, keepdims={keeps})" for name in names)
            yield f"(lambda a: [{calls}])({array})"
        yield ", ".join(f"np.{name}({array}, axis={axis})" for name in ("cumsum", "cumprod", "sort"))


def spelled_out(expression):
    for name, array in (("C", CUBE), ("E", EMPTY), ("S", SMALL)):
        expression = re.sub(rf"\b{name}\b", array, expression)
    return expression


@pytest.mark.parametrize("expression", SHAPES + INDEXES + OPERATORS + WHOLES + list(along_axes()))
def test_natural_code_gives_what_numpy_gives(tmp_path, expression):
    compare(tmp_path, spelled_out(expression), may_be_refused=False, program=PROGRAM)


@pytest.mark.parametrize("expression", DOUBTFUL)
def test_a_corner_gives_what_numpy_gives_or_is_refused(tmp_path, expression):
    compare(tmp_path, spelled_out(expression), may_be_refused=True, program=PROGRAM)
