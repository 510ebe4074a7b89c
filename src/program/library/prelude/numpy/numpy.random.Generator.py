"""The draws of default_rng(). Those that it shares with the module are in numpy.random.py."""

from numpy._creation import _as_array
from numpy._creation import asarray as _as_numpy
from numpy._dtypes import _is_array_like
from numpy._dtypes import int64 as _int64
from numpy._shapes import _axis_of, _flattened, _shape_of
from numpy._views import _folded
from numpy.random import (
    _expect,
    _integers,
    _permuted_along,
    beta,
    binomial,
    chisquare,
    dirichlet,
    exponential,
    gamma,
    geometric,
    gumbel,
    hypergeometric,
    laplace,
    logistic,
    lognormal,
    multinomial,
    negative_binomial,
    normal,
    pareto,
    permutation,
    poisson,
    random,
    rayleigh,
    shuffle,
    standard_cauchy,
    standard_exponential,
    standard_gamma,
    standard_normal,
    standard_t,
    triangular,
    weibull,
)
from numpy.random import choice as _choice
from numpy.random import uniform as _uniform


def integers(low, high=None, size=None, dtype=_int64, endpoint=False):
    return _integers(low, high, size, dtype, endpoint)


def uniform(low=0, high=1, size=None):
    is_ordered = (_as_array(low) <= high).all() if _is_array_like(low) or _is_array_like(high) else low <= high
    _expect(is_ordered, "the ends of uniform() are the wrong way round")
    return _uniform(low, high, size)


def choice(a, size=None, replace=True, p=None):
    a = a if _type(a) == "int" else _as_numpy(a)
    if len(_shape_of(a)) > 1:
        return a[_choice(len(a), size, replace, p)].copy()
    return _choice(a, size, replace, p)


def permuted(x, *, axis=None):
    x = _as_numpy(x)
    return _folded(permutation(_flattened(x)), _shape_of(x)) if axis is None else _permuted_along(x, _axis_of(x, axis))
