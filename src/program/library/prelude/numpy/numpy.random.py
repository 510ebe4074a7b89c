"""numpy's draws. Unlike those of `random`, they leave out the upper end.

The loops that draw are all in this file, since only here and in random.py are they taken to draw.
"""

from math import comb as _comb
from math import prod as _product
from random import _is_simulated, _note_seed, _own_generator, _roll_gamma, _roll_geometric, _roll_poisson
from random import _sample as _deal
from random import binomialvariate as _binomial
from random import random as _unit
from random import randrange as _between
from random import shuffle as _shuffle
from random import uniform as _uniform

from numpy._continuous import (
    beta,
    chisquare,
    dirichlet,
    exponential,
    gamma,
    gumbel,
    laplace,
    logistic,
    lognormal,
    normal,
    pareto,
    poisson,
    randn,
    rayleigh,
    standard_cauchy,
    standard_exponential,
    standard_gamma,
    standard_normal,
    standard_t,
    triangular,
    weibull,
)
from numpy._creation import _operand
from numpy._creation import asarray as _as_numpy
from numpy._dtypes import _converted, _dtype_name, _integer, _is_array_like, _number
from numpy._indexing import _rearrange
from numpy._shapes import _flat_items, _given_shape, _length_of, _packed, _shape_of, _stretched, _swapped
from numpy._views import _folded

from statesum import _draw_cell


def seed(seed=None):
    _note_seed("numpy", seed, True)


def default_rng(seed=None):
    _note_seed("Generator", seed, False)
    return _generator("numpy.random.Generator")


def RandomState(seed=None):
    _note_seed("numpy", seed, False)
    return _own_generator("numpy.random")


def _sized(size, dtype, draw, row_shape=()):
    """With a `row_shape`, each draw gives an array of that shape."""
    if size is None:
        return draw()
    if _type(size) not in ("tuple", "list"):
        return _nest([draw() for _ in range(_length_of(size))], dtype, row_shape)

    length, *rest = _given_shape(size)
    rest = tuple(rest)
    if not rest:
        return _sized(length, dtype, draw, row_shape)
    return _nest([_sized(rest, dtype, draw, row_shape) for _ in range(length)], dtype, rest + row_shape)


def _drawn_for(packed, dtype, draw):
    if packed._row_shape():
        return _nest([_drawn_for(row, dtype, draw) for row in packed._items()], dtype, packed._row_shape())
    return _array([draw(*_bare_items(parameters)) for parameters in packed._items()], dtype)


def _draws(size, dtype, draw, *parameters):
    """The parameters may be arrays, which are broadcast."""
    if not any([_is_array_like(parameter) for parameter in parameters]):
        numbers = tuple([_number(parameter, "a parameter of a draw") for parameter in parameters])
        return draw(*numbers) if size is None else _sized(size, dtype, lambda: draw(*numbers))

    packed = _packed([_operand(parameter) for parameter in parameters])
    if size is not None:
        shape = _given_shape(size)
        if len(shape) < len(_shape_of(packed)):
            _unsupported("parameters of a draw with more dimensions than its size")
        packed = _stretched(packed, shape, "tuple")
    return _drawn_for(packed, dtype, draw)


def _expect(is_allowed, message):
    if not is_allowed:
        _raise("ValueError", message)


def _integers(low, high, size, dtype, endpoint):
    low, high = (0, low) if high is None else (low, high)
    kind = _dtype_name(dtype)
    if kind == "float":
        _raise("TypeError", "the dtype of random integers cannot be float")
    if _is_array_like(low) or _is_array_like(high):
        return _draws(size, kind, lambda low, high: _bare(_integers(low, high, None, dtype, endpoint)), low, high)

    low, high = _integer(low, "a bound of a draw"), _integer(high, "a bound of a draw") + bool(endpoint)
    if kind == "bool":
        _expect(low >= 0 and high <= 2, "the bounds are too wide for the dtype bool")
    elif kind != "int":
        _converted(low, kind)
        _converted(high - 1, kind)

    drawn = _sized(size, kind, (lambda: _between(low, high)) if kind != "bool" else (lambda: _between(low, high) == 1))
    return drawn if size is not None or dtype in (int, bool) else _scalar(drawn, kind)


def randint(low, high=None, size=None, dtype=int):
    return _integers(low, high, size, dtype, False)


def random_integers(low, high=None, size=None):
    low, high = (1, low) if high is None else (low, high)
    return _integers(_integer(low, "a bound of a draw"), _integer(high, "a bound of a draw"), size, "int", True)


def uniform(low=0, high=1, size=None):
    if _is_array_like(low) or _is_array_like(high):
        return _draws(size, "float", _uniform, low, high)
    low, high = _number(low, "an end of uniform()"), _number(high, "an end of uniform()")
    return _sized(size, "float", lambda: _uniform(low, high))


def random(size=None):
    return _sized(size, "float", _unit)


random_sample = random
ranf = random
sample = random


def rand(*shape):
    return random(shape or None)


def binomial(n, p, size=None):
    if _is_array_like(n) or _is_array_like(p):
        return _draws(size, "int", binomial, n, p)
    n, p = _integer(n, "the number of trials"), _number(p, "the chance")
    return _sized(size, "int", lambda: _binomial(n, p))


def _tries(p):
    _expect(0 < p <= 1, "the chance must be above 0, and at most 1")
    if _is_simulated():
        return _roll_geometric("numpy.random.geometric", p)
    tries = 1
    while not _binomial(1, p):
        tries += 1
    return tries


def geometric(p, size=None):
    return _draws(size, "int", _tries, p)


def _failures(n, p):
    _expect(n > 0 and 0 < p <= 1, "the number of successes and the chance must be above 0, and the chance at most 1")
    if _is_simulated() or not _is_whole(n):
        name = "numpy.random.negative_binomial"
        return _roll_poisson(name, _roll_gamma(name, n) * (1 - p) / p)
    failures = 0
    for _ in range(n):
        while not _binomial(1, p):
            failures += 1
    return failures


def negative_binomial(n, p, size=None):
    return _draws(size, "int", _failures, n, p)


def _good_ones(good, bad, taken):
    good, bad, taken = [_integer(count, "a parameter of hypergeometric()") for count in (good, bad, taken)]
    _expect(good >= 0 and bad >= 0 and 0 <= taken <= good + bad, "hypergeometric() cannot take that many items")
    if taken == 0:
        _unsupported("hypergeometric() of no items")
    if not _is_simulated():
        counts = range(max(taken - bad, 0), min(good, taken) + 1)
        return _draw_cell(counts, tuple([_comb(good, count) * _comb(bad, taken - count) for count in counts]))

    found = 0
    for left in range(good + bad, good + bad - taken, -1):
        found += _unit() * left < good - found
    return found


def hypergeometric(ngood, nbad, nsample, size=None):
    return _draws(size, "int", _good_ones, ngood, nbad, nsample)


def _split(left, shares):
    counts = []
    for share in shares:
        count = _binomial(left, share)
        counts.append(count)
        left -= count
    return _array([*counts, left], "int")


def multinomial(n, pvals, size=None):
    """Each count is a binomial of what the earlier ones have left. The last takes the rest, whatever its chance."""
    n, chances = _integer(n, "the number of trials"), _as_numpy(pvals).astype(float)
    if chances._row_shape() or len(chances) == 0:
        _unsupported("multinomial() with anything but one row of chances")
    chances = tuple(chances._items())
    _expect(n >= 0, "multinomial() of a negative number of trials")
    _expect(
        min(chances) >= 0 and max(chances) <= 1 and sum(chances[:-1]) <= 1 + 1e-12,
        "the chances are not between 0 and 1",
    )

    shares, rest = (), 1
    for chance in chances[:-1]:
        shares += (chance / rest if chance < rest else 1,)
        rest -= chance
    return _sized(size, "int", lambda: _split(n, shares), (len(chances),))


def _population(a):
    """The items and their dtype."""
    if _type(a) == "int":
        return range(a), "int"
    a = _as_numpy(a)
    _expect(not a._row_shape(), "choice() draws from an array of one dimension")
    return tuple(a._items()), a._dtype()


def choice(a, size=None, replace=True, p=None):
    items, dtype = _population(a)
    _expect(items or (size is not None and 0 in _given_shape(size)), "choice() has nothing to draw from")
    if p is not None:
        p = _as_numpy(p).astype(float)
        _expect(not p._row_shape(), "the chances must have one dimension")
        p = tuple(p._items())
        _expect(-1 / 10**8 <= sum(p) - 1 <= 1 / 10**8, "the chances do not add up to 1")

    if size is None:
        return _draw_cell(items, p) if _type(items) == "range" else _scalar(_draw_cell(items, p), dtype)
    if replace:
        return _sized(size, dtype, lambda: _draw_cell(items, p))

    shape = _given_shape(size)
    picked = _deal(items, _product(shape)) if p is None else _dealt_by_chances(items, _product(shape), p)
    return _folded(_array(picked, dtype), shape)


def _dealt_by_chances(items, count, chances):
    picked = []
    for _ in range(count):
        picked.append(_draw_cell(range(len(items)), [0 if i in picked else chance for i, chance in enumerate(chances)]))
    return [items[index] for index in picked]


def shuffle(x):
    if _type(x) == "ndarray" and x._row_shape():
        _rearrange(x, _flat_items(permutation(x)))
    else:
        _shuffle(x)


def permutation(x):
    x = x if _type(x) == "int" else _as_numpy(x)
    if len(_shape_of(x)) > 1:
        return x[permutation(len(x))]
    items, dtype = _population(x)
    return _array(_deal(items, len(items)), dtype)


def _permuted_along(a, axis):
    if not a._row_shape():
        return permutation(a)
    if axis == 0:
        return _swapped(_permuted_along(_swapped(a), 1))
    return _nest([_permuted_along(row, axis - 1) for row in a._items()], a._known_dtype(), a._row_shape())
