"""numpy's scalars and arrays against numpy itself: each answer is numpy's, or is refused."""

import itertools
import json
import math
import random
import warnings
from collections import Counter

import numpy as np
import pytest

from program_under_test import statesum

# `a` and `m` depend on the draw `x`. `kind` tells numpy's booleans and numbers from Python's, by how they add up.
PROGRAM = """
import math, random, statistics
import numpy as np
from collections import Counter

def kind(r):
    return r, r + r, (r == r) + (r == r)

def kinds(r):
    return [kind(item) for item in r]

def changed(r, change, *values):
    change(r, *values)
    return kinds(r)

def put(r, index, value):
    r[index] = value

def add(r, value):
    r += value

def divide(r, value):
    r /= value

def attempt(x):
    a, m, f = np.array([x, 1, 2], dtype=int), np.array([x > 0, True, False]), np.array([x, 0.5, 4])
    i, t, h = a[0], m[0], f[0]
    try:
        return {expression}
    except TypeError:
        return "TypeError"
    except ValueError:
        return "ValueError"
    except IndexError:
        return "IndexError"
    except ZeroDivisionError:
        return "ZeroDivisionError"

def model():
    return attempt(random.randrange(3))
"""

ON_BITS = ["<<", ">>", "&", "|", "^"]
SIGNS = ["+", "-", "*", "/", "//", "%", "**", "==", "<", *ON_BITS]
SCALARS = ["i", "t", "h", "True", "2", "-1", "0.5"]
ARRAYS = ["a", "m", "f"]
REDUCTIONS = ["sum", "mean", "any", "all", "max", "min", "argmax", "argmin", "prod", "count_nonzero"]
MAPPINGS = ["cumsum", "abs", "sort", "unique", "flip", "array", "asarray", "int64", "float64", "bool_"]
OPERANDS = [*ARRAYS, "a[::-2]", "[x, True]", "(t, False)", "[]", "i", "t", "x"]

ANSWERED = [
    "kind(~t)", "kind(t + t)", "kind(t * True)", "kind(~np.any(a == 0))", "kind(~(a.sum() == 4))", "kind(-i)", "~i",
    "kind(abs(t))", "kind(abs(-i))", "kind(sum(m))", "kind(max(m))", "kind(min(a))", "kinds(sorted(m))",
    "kinds(set(a))", "kinds(a.tolist())", "kinds(m.tolist())", "kind(i.item())", "kind(int(i))", "kind(bool(t))",
    "kind(float(h))", "kinds(reversed(m))", "kinds(a[1:])", "kinds(list(m))", "kinds(Counter(a))", "kinds({i: 1})",
    "kinds(divmod(i, 2))", "kind(round(h))", "kind(round(i, 1))", "kind(math.floor(h))", "kind(m @ m)", "kind(a @ f)",
    "[5, 6, 7][i]", "t is True", "[0] * i", "repr(t)", "str([i])", "str(t) + f'{i:3}' + '%d' % i",
    "{0: 1, 1: 2, 2: 3}[i]", "kind(i in a)", "kind(i in range(2))", "kind(len(range(i)))", "kind(statistics.fmean(a))",
    "kind(statistics.mean(f))", "kinds(a[m])", "kinds(a[np.where(m)])", "kinds(a[[i, 0]])",
    "kinds(np.where(m, 1, False))", "kind(np.where(t, 1, 2))", "kinds(np.where(x, 1, a))", "kinds(np.append([], t))",
    "kinds(np.append(m, t))", "kinds(np.append(m, 2))", "kinds(np.full(2, t))", "kinds(np.zeros(i, dtype=np.int64))",
    "kind(np.array_equal(a, [1, 1, 2]))", "kinds(~m)", "changed(a, put, 0, 2.5)", "changed(m, put, 2, 5)",
    "changed(f, put, m, t)", "changed(a, put, a > 0, [7])", "changed(m, add, t)", "changed(m, add, 1)",
    "changed(a, add, f)", "changed(a, divide, 1)", "changed(f, divide, 2)", "changed(a, lambda r: r[::-1].sort())",
    "changed(a, lambda r: put(np.asarray(r, dtype=int), 0, 9))", "changed(a, lambda r: put(np.flip(r), 0, 9))",
    "changed(a, lambda r: put(np.array(r), 0, 9))", "-m", "a @ a[1:]",
    "changed(a, lambda r: [put(r, k + 1, v + 1) for k, v in enumerate(r[:-1])])",
    "''.join(np.array(['a', 'b'])[a % 2])", "kind(sum([t, t], t))", "kind(math.prod(a))", "kind([i, 1].index(1))",
    "kind((i, 1) == (1, 1))", "kinds([*m])",
]  # fmt: skip

DOUBTFUL = [
    "statistics.mean(a)", "i * 2**62 * 4 > 0", "(a * 2**62 * 4).sum() > 0", "i ** 70 > 0", "sum(a * 2**61) > 0",
    "1 / i > 0", "[5, 6][t]", "[0] * t", "len(range(t))", "round(t)", "i == [1, 2]", "[1] + i", "i in [(1, 2)]",
    "(a == [[0], [1]]).sum()", "a[t]", "a[True]", "a[f]", "[1, 2, 2] in a", "int(a[:1])", "math.sqrt(a)",
    "np.unique('ab')", "a + 'b'", "a == 'b'", "a == None", "changed(a, put, 0, math.inf)", "changed(a, put, 0, '3')",
    "changed(a, put, 0, [3])", "changed(a[:1], add, a)", "changed(np.array([x, 2]), divide, 1)",
    "changed(np.array(['a', 'b']), put, 0, 'cd')", "np.arange(0, x, 0)", "random.choices([4, 4, 4], m)",
    "random.sample(a, 0)", "np.random.randint(0.5, 1.5)", "np.random.binomial(1, [1, 0])",
    "np.random.randint([0, 1], [1, 2])", "np.zeros(2.5)", "np.max(['a', 'b'])", "np.where(m, 1)", "pow(i, 2, 3)",
    "kind(np.random.choice([x]))", "kind(np.random.choice(1))", "kind(np.random.randint(1))",
    "kind(random.choice(m[:1]))", "kind(np.random.default_rng().integers(1))",
    "kind(np.random.default_rng().integers(1, dtype=int))", "kind(np.random.randint(1, dtype=bool))",
    "kinds(np.random.permutation([t]))", "kind(np.random.binomial(i, 1))", "kind(random.uniform(i, i + 1) < 9)",
    "kind(np.random.rand(1)[0] < 2)", "kind(np.random.rand() < 2)",
]  # fmt: skip


def every_combination():
    pairs = itertools.product(SCALARS + ARRAYS, repeat=2)
    for (left, right), sign in itertools.product(pairs, SIGNS):
        # A whole float is an integer in statesum, so it has bits.
        has_bits = sign not in ON_BITS or "h" not in (left, right)
        if has_bits and (left.islower() or right.islower()):
            look = "kinds" if left in ARRAYS or right in ARRAYS else "kind"
            yield from (f"({left}) {sign} {right}", f"{look}(({left}) {sign} {right})")
    for operand in OPERANDS:
        yield from (f"kind(np.{name}({operand}))" for name in REDUCTIONS)
        yield from (f"{look}(np.{name}({operand}))" for name in MAPPINGS for look in ("", "kinds"))
        yield from (f"kinds(np.append({operand}, {other}))" for other in OPERANDS)
        yield from (f"kinds(np.where(m, {operand}, {other}))" for other in OPERANDS)


def comparable(value):
    """Booleans are kept apart from numbers, and numbers are rounded."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return tuple(map(comparable, value))
    if isinstance(value, bool):
        return ("bool", value)
    return value if isinstance(value, str) else float(f"{float(value):.9g}") + 0


def by_numpy(text):
    scope = {}
    exec(text, scope)
    with warnings.catch_warnings(action="ignore"):
        try:
            return Counter(comparable(scope["attempt"](x)) for x in range(3))
        except (OverflowError, AttributeError):
            return None


def by_statesum(path, *words):
    done = statesum("dist", path, "--json", "--memory", "1G", "--timeout", "10", *words)
    if done.returncode == 2:
        return None

    found = Counter()
    for entry in json.loads(done.stdout)["outcomes"]:
        outcome = eval(entry["outcome"], {"inf": math.inf})
        found[comparable(outcome)] += round(3 * float(entry["decimal"]))
    return found


def compare(tmp_path, expression, may_be_refused, program=PROGRAM):
    text = program.replace("{expression}", expression)
    (tmp_path / "m.py").write_text(text)
    expected = by_numpy(text)
    for words in ([], ["--plain"]):
        found = by_statesum(f"{tmp_path}/m.py:model", *words)
        assert found == expected or (may_be_refused and found is None), (expression, words)


@pytest.mark.parametrize("expression", ANSWERED)
def test_natural_code_gives_what_numpy_gives(tmp_path, expression):
    compare(tmp_path, expression, may_be_refused=False)


@pytest.mark.parametrize("expression", DOUBTFUL + random.Random(1).sample(list(every_combination()), 150))
def test_a_corner_gives_what_numpy_gives_or_is_refused(tmp_path, expression):
    compare(tmp_path, expression, may_be_refused=True)
