"""numpy's draws. Unlike those of `random`, they leave out the upper end."""

from random import _note_seed, _own_generator
from random import _sample as _deal
from random import binomialvariate as _binomial
from random import randrange as _between
from random import shuffle as _shuffle
from random import uniform as _uniform

from numpy import _dtype_name, _integer, _length_of
from numpy import asarray as _as_numpy

from statesum import _draw_cell


def seed(seed=None):
    _note_seed("numpy", seed, True)


def default_rng(seed=None):
    _note_seed("Generator", seed, False)
    return _generator("numpy.random.Generator")


def RandomState(seed=None):
    _note_seed("numpy", seed, False)
    return _own_generator("numpy.random")


def _sized(size, dtype, draw):
    return draw() if size is None else _array([draw() for _ in range(_length_of(size))], dtype)


def _number(value, what):
    if _type(value) not in ("bool", "int", "float"):
        _unsupported(f"anything but one number as {what}")
    return _bare(value)


def _integers(low, high, size, dtype, endpoint):
    low, high = (0, low) if high is None else (low, high)
    low, high = _integer(low, "a bound of a draw"), _integer(high, "a bound of a draw") + bool(endpoint)
    kind = _dtype_name(dtype)
    if kind == "float":
        _raise("TypeError", "the dtype of random integers cannot be float")
    if kind == "bool" and (low < 0 or high > 2):
        _raise("ValueError", "the bounds are too wide for the dtype bool")

    drawn = _sized(size, kind, (lambda: _between(low, high)) if kind == "int" else (lambda: _between(low, high) == 1))
    return drawn if size is not None or dtype in (int, bool) else _scalar(drawn, kind)


def randint(low, high=None, size=None, dtype=int):
    return _integers(low, high, size, dtype, False)


def uniform(low=0, high=1, size=None):
    low, high = _number(low, "an end of uniform()"), _number(high, "an end of uniform()")
    return _sized(size, "float", lambda: _uniform(low, high))


def random(size=None):
    return uniform(0, 1, size)


random_sample = random


def rand(*shape):
    return random(shape or None)


def binomial(n, p, size=None):
    n, p = _integer(n, "the number of trials"), _number(p, "the chance")
    return _sized(size, "int", lambda: _binomial(n, p))


def _population(a):
    """The items and their dtype."""
    if _type(a) == "int":
        return range(a), "int"
    a = _as_numpy(a)
    return tuple(a._items()), a._dtype()


def choice(a, size=None, replace=True, p=None):
    items, dtype = _population(a)
    if not items and (size is None or _length_of(size) > 0):
        _raise("ValueError", "choice() has nothing to draw from")
    if p is not None:
        p = tuple(_as_numpy(p).astype(float)._items())
        if not -1 / 10**8 <= sum(p) - 1 <= 1 / 10**8:
            _raise("ValueError", "the chances do not add up to 1")

    if size is None:
        return _draw_cell(items, p) if _type(items) == "range" else _scalar(_draw_cell(items, p), dtype)
    if replace:
        return _sized(size, dtype, lambda: _draw_cell(items, p))
    if p is None:
        return _array(_deal(items, _length_of(size)), dtype)

    picked = []
    for _ in range(_length_of(size)):
        picked.append(_draw_cell(range(len(items)), [0 if i in picked else chance for i, chance in enumerate(p)]))
    return _array([items[index] for index in picked], dtype)


def shuffle(x):
    _shuffle(x)


def permutation(x):
    items, dtype = _population(x)
    return _array(_deal(items, len(items)), dtype)
