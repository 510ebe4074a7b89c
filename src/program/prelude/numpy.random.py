"""numpy's draws. Unlike those of `random`, they leave out the upper end."""

from random import _sample as _deal
from random import binomialvariate as _binomial
from random import randrange as _between
from random import shuffle as _shuffle
from random import uniform as _uniform

from numpy import _dtype_name, _length_of
from numpy import asarray as _as_numpy

from statesum import _draw_cell


def seed(*values):
    pass


def default_rng(seed=None):
    return _generator()


RandomState = default_rng


def _sized(size, dtype, draw):
    return draw() if size is None else _array([draw() for _ in range(_length_of(size))], dtype)


def randint(low, high=None, size=None, dtype=int):
    low, high = (0, low) if high is None else (low, high)
    kind = _dtype_name(dtype)
    if kind == "float":
        _raise("TypeError", "the dtype of random integers cannot be float")
    if kind == "int":
        return _sized(size, kind, lambda: _between(low, high))

    if low < 0 or high > 2:
        _raise("ValueError", "the bounds are too wide for the dtype bool")
    return _sized(size, kind, lambda: _between(low, high) == 1)


def integers(low, high=None, size=None, dtype=int, endpoint=False):
    low, high = (0, low) if high is None else (low, high)
    return randint(low, high + endpoint, size, dtype)


def uniform(low=0, high=1, size=None):
    return _sized(size, "float", lambda: _uniform(low, high))


def random(size=None):
    return uniform(0, 1, size)


random_sample = random


def rand(*shape):
    return random(shape or None)


def binomial(n, p, size=None):
    return _sized(size, "int", lambda: _binomial(n, p))


def choice(a, size=None, replace=True, p=None):
    items = range(a) if _type(a) == "int" else tuple(_as_numpy(a))
    if not items and (size is None or _length_of(size) > 0):
        _raise("ValueError", "choice() has nothing to draw from")
    if p is not None:
        p = tuple(p)
        if not -1 / 10**8 <= sum(p) - 1 <= 1 / 10**8:
            _raise("ValueError", "the chances do not add up to 1")

    if replace or size is None:
        return _sized(size, "auto", lambda: _draw_cell(items, p))
    if p is None:
        return _array(_deal(items, _length_of(size)), "auto")

    picked = []
    for _ in range(_length_of(size)):
        picked.append(_draw_cell(range(len(items)), [0 if i in picked else chance for i, chance in enumerate(p)]))
    return _array([items[index] for index in picked], "auto")


def shuffle(x):
    if _type(x) == "ndarray" and x._range() is not None:
        _unsupported("shuffling a slice of an array")
    _shuffle(x)


def permutation(x):
    items = range(x) if _type(x) == "int" else tuple(_as_numpy(x))
    return _array(_deal(items, len(items)), "auto")
