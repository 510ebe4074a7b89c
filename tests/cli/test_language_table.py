"""The library and the draws that the manual lists, each with the outcomes that CPython and numpy give."""

import json

import pytest

PRELUDE = """
import functools, itertools, math, random, statistics
import numpy as np
from statesum import *

rng = np.random.default_rng()

@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

@functools.lru_cache(maxsize=None)
def triangle(n):
    return n and n + triangle(n - 1)

@functools.cache
def first_roll():
    return random.randint(1, 6)

def model():
    x = random.randint(2, 3)
    try:
        return EXPRESSION
    except IndexError:
        return "index"
    except TypeError:
        return "type"
    except ValueError:
        return "value"
"""


@pytest.fixture
def ask(run, folder):
    def ask(expression, *options):
        (folder / "e.py").write_text(PRELUDE.replace("EXPRESSION", expression))
        return run("dist", "e.py:model", "--json", *options)

    return ask


def outcomes(done):
    assert done.returncode == 0, done.stderr
    return {entry["outcome"]: entry["exact"] for entry in json.loads(done.stdout)["outcomes"]}


@pytest.mark.parametrize(
    ("expression", "at_2", "at_3"),
    [
        ("math.factorial(x + 1)", "6", "24"),
        ("math.ceil(math.log(10**x))", "5", "7"),
        ("math.log(2**x, 2)", "2", "3"),
        ("min(x, math.inf)", "2", "3"),
        ("len(list(itertools.combinations_with_replacement('abc', x)))", "6", "10"),
        ("list(itertools.permutations(range(x), 2))[-1]", "(1, 0)", "(2, 1)"),
        ("next(n for n in itertools.count(5, x) if n % 4 == 3)", "7", "11"),
        ("statistics.mean([x, 1])", "3/2", "2"),
        ("fibonacci(30 * x)", "1548008755920", "2880067194370816120"),
        ("triangle(x)", "3", "6"),
        ("(np.max(np.arange(x)), np.min(np.arange(x) - x))", "(1, -2)", "(2, -3)"),
        ("(... is ..., x)", "(True, 2)", "(True, 3)"),
        ("(print(1 / x), random.seed(1), x)[2]", "2", "3"),
        ("('é ' * x + 'ü').strip('üé ') + ' é€b€ '.strip(' é')[:x].rstrip('€')", "'€b'", "'€b'"),
        ("'-'.join('é' * x) + '-'.join([])", "'é-é'", "'é-é-é'"),
        ("'aaa'.replace('a', 'bc', x)", "'bcbca'", "'bcbcbc'"),
    ],
)
def test_library(ask, expression, at_2, at_3):
    assert outcomes(ask(expression)) == ({at_2: "1"} if at_2 == at_3 else {at_2: "1/2", at_3: "1/2"})


@pytest.mark.parametrize(
    ("expression", "chances"),
    [
        ("random.choices('abc', cum_weights=[1, 1, 4])[0]", {"'a'": "1/4", "'c'": "3/4"}),
        ("random.sample('ab', 2, counts=[2, 1]).count('a')", {"1": "2/3", "2": "1/3"}),
        ("random.randrange(5, 0, -3)", {"2": "1/2", "5": "1/2"}),
        ("random.getrandbits(0)", {"0": "1"}),
        ("int(random.uniform(1, -2))", {"-1": "1/3", "0": "2/3"}),
        ("round(random.uniform(0, 2))", {"0": "1/4", "1": "1/2", "2": "1/4"}),
        ("math.ceil(2 * random.random())", {"1": "1/2", "2": "1/2"}),
        ("len(random.choices([], k=0))", {"0": "1"}),
        ("random.choice(range(0))", {"'index'": "1"}),
        ("random.choices([], [])", {"'index'": "1"}),
        ("random.choices('ab', [0, 0], k=0)", {"'value'": "1"}),
        ("random.randrange(0)", {"'value'": "1"}),
        ("np.random.rand() < 1 / 4", {"False": "3/4", "True": "1/4"}),
        ("(np.random.rand(2) < 1 / 4).sum()", {"0": "9/16", "1": "3/8", "2": "1/16"}),
        ("tuple(np.random.permutation(2))", {"(0, 1)": "1/2", "(1, 0)": "1/2"}),
        ("np.random.permutation([1, 1, 2])[0]", {"1": "2/3", "2": "1/3"}),
        ("rng.integers(1, 2, endpoint=True)", {"1": "1/2", "2": "1/2"}),
        ("rng.choice(3, 2, False, [1 / 2, 1 / 4, 1 / 4])[1]", {"0": "1/3", "1": "1/3", "2": "1/3"}),
        ("np.random.randint(2, dtype=bool)", {"False": "1/2", "True": "1/2"}),
        ("(~rng.integers(2, size=2, dtype=bool)).sum()", {"0": "1/4", "1": "1/2", "2": "1/4"}),
        ("np.random.randint(3, dtype=bool)", {"'value'": "1"}),
        ("np.random.randint(2, dtype=float)", {"'type'": "1"}),
        ("np.random.choice([])", {"'value'": "1"}),
        ("np.random.choice(0)", {"'value'": "1"}),
        ("len(np.random.choice(0, size=0))", {"0": "1"}),
        ("np.random.choice(2, p=[1 / 2, 2 / 3])", {"'value'": "1"}),
    ],
)
def test_draw(ask, expression, chances):
    assert outcomes(ask(expression)) == chances


def test_numpy_takes_real_chances(ask):
    done = ask("np.random.choice(2, p=[math.sqrt(1 / 2), 1 - math.sqrt(1 / 2)])")
    assert done.returncode == 0, done.stderr
    assert float(json.loads(done.stdout)["outcomes"][0]["decimal"]) == pytest.approx(0.5**0.5)


def test_a_small_sample_of_many_items_counts_its_orders(ask):
    assert outcomes(ask("len(random.sample([0] * 10**5, 2))", "--counts")) == {"2": str(2 * 10**5 * (10**5 - 1))}


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("first_roll()", "cache"),
        ("random.gauss(0, 1)", "gauss"),
        ("np.zeros(2, dtype='complex')[0]", "dtype"),
        ("math.sqrt(x) ** 2 == x", "cannot decide"),
        ("open('secret').read()", "open"),
    ],
)
def test_what_is_not_supported_is_named(ask, expression, words):
    done = ask(expression)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize(
    ("imports", "expression", "expected"),
    [
        ("import random; from random import *", "random() < 1", {"True": "1"}),
        ("from random import randint; from numpy.random import *", "randint(1, 2)", {"1": "1"}),
        ("from numpy.random import *; from random import randint", "randint(1, 2)", {"1": "1/2", "2": "1/2"}),
        ("from numpy.random import randint; from random import *", "randint(1, 2)", {"1": "1/2", "2": "1/2"}),
        ("import random; from numpy import *", "random.randint(1, 2)", {"1": "1"}),
        ("from random import randint; from numpy import *", "randint(1, 2)", {"1": "1/2", "2": "1/2"}),
        ("from random import *; from numpy import *", "randint(1, 2)", {"1": "1/2", "2": "1/2"}),
        ("from random import *; from numpy.random import *", "randint(1, 2)", {"1": "1"}),
    ],
)
def test_the_last_import_of_a_name_holds(run, folder, imports, expression, expected):
    lines = [*imports.split("; "), "def model():", f"    return {expression}"]
    (folder / "imports.py").write_text("\n".join(lines))
    assert outcomes(run("dist", "imports.py", "--json")) == expected


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["e = 2", "from math import *", "def model(): return e > 2"], "e"),
        (["pi = 3", "from math import *", "def model(): return pi"], "pi"),
        (["def comb(n, k): return 0", "from math import comb", "def model(): return comb(4, 2)"], "comb"),
        (["def model():", "    inf = 1", "    from math import inf", "    return inf > 1"], "inf"),
        (["e = 2", "from math import e", "x = e > 2", "e = 3", "def model(): return x"], "e"),
    ],
)
def test_an_import_that_replaces_a_variable_is_refused(run, folder, lines, name):
    (folder / "imports.py").write_text("\n".join(lines))
    done = run("dist", "imports.py:model")
    assert done.returncode == 2
    assert f"an import that replaces the variable `{name}`" in done.stderr


@pytest.mark.parametrize(
    "lines",
    [
        ["from math import *", "e = 2", "def model(): return e"],
        ["e = 1", "from math import *", "e = 2", "def model(): return e"],
        ["e = 2", "x = e", "from math import *", "def model(): return x"],
        ["e = 1", "from math import *", "def model(e=2): return e"],
        ["if True: from math import floor", "def model(): return floor(5 / 2)"],
        ["from math import ceil as f", "from math import floor as f", "x = f(5 / 2)", "def model(): return x"],
        ["from math import floor", "x = floor(5 / 2)", "from math import floor", "def model(): return x"],
        ["x = sum([1, 1])", "from numpy import *", "def model(): return x"],
    ],
)
def test_a_name_holds_where_no_import_has_replaced_it(run, folder, lines):
    (folder / "imports.py").write_text("\n".join(lines))
    assert outcomes(run("dist", "imports.py:model", "--json")) == {"2": "1"}


FLOOR, CEIL = "from math import floor as f", "from math import ceil as f"


@pytest.mark.parametrize(
    ("model", "lines"),
    [
        ("__main__", ["import random", "x = random.randint(1, 6)", "from numpy import random"]),
        ("__main__", ["from random import *", "x = randint(1, 6)", "from numpy.random import *"]),
        ("__main__", [FLOOR, "def g(): return f(1 / 2)", "x = g()", CEIL]),
        ("__main__", ["x = f(1 / 2)", FLOOR]),
        ("model", [FLOOR, f"if True: {CEIL}", "def model(): x = f(1 / 2)"]),
        ("model", ["def model(up=0):", f"    if up: {CEIL}", f"    else: {FLOOR}", "    x = f(1 / 2)"]),
        ("model", ["def model():", "    x = f(1 / 2)", f"    {FLOOR}"]),
        ("model", ["if False: from math import floor as round", "def model(): x = round(2 / 3)"]),
    ],
)
def test_a_name_whose_meaning_depends_on_when_an_import_runs_is_refused(run, folder, model, lines):
    (folder / "imports.py").write_text("\n".join(lines))
    done = run("dist", f"imports.py:{model}", "--outcome", "x")
    assert done.returncode == 2
    assert "means while the model runs" in done.stderr
