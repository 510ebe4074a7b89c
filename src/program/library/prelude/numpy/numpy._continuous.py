"""numpy's draws that only a simulated run can make."""

from math import exp, log, sqrt
from random import _roll_beta, _roll_exponential, _roll_gamma, _roll_normal, _roll_poisson, _roll_uniform, _triangle

from numpy._creation import asarray
from numpy.random import _draws, _expect, _sized


def _scaled(size, loc, scale, standard):
    def draw(loc, scale):
        _expect(scale >= 0, "the scale of a draw must not be negative")
        return loc + standard() * scale

    return _draws(size, "float", draw, loc, scale)


def _positive(parameter):
    _expect(parameter > 0, "this parameter of the draw must be positive")
    return parameter


def _not_negative(parameter):
    _expect(parameter >= 0, "this parameter of the draw must not be negative")
    return parameter


def _normal(loc, scale):
    return loc + _roll_normal("numpy.random.normal") * _not_negative(scale)


def normal(loc=0, scale=1, size=None):
    return _draws(size, "float", _normal, loc, scale)


def standard_normal(size=None):
    return _sized(size, "float", lambda: _roll_normal("numpy.random.standard_normal"))


def randn(*shape):
    return _sized(shape or None, "float", lambda: _roll_normal("numpy.random.randn"))


def _lognormal(mean, sigma):
    return exp(mean + _roll_normal("numpy.random.lognormal") * _not_negative(sigma))


def lognormal(mean=0, sigma=1, size=None):
    return _draws(size, "float", _lognormal, mean, sigma)


def exponential(scale=1, size=None):
    return _scaled(size, 0, scale, lambda: _roll_exponential("numpy.random.exponential"))


def standard_exponential(size=None):
    return _sized(size, "float", lambda: _roll_exponential("numpy.random.standard_exponential"))


def _gamma(shape, scale):
    return _roll_gamma("numpy.random.gamma", _not_negative(shape)) * _not_negative(scale)


def gamma(shape, scale=1, size=None):
    return _draws(size, "float", _gamma, shape, scale)


def standard_gamma(shape, size=None):
    return gamma(shape, 1, size)


def beta(a, b, size=None):
    return _draws(size, "float", lambda a, b: _roll_beta("numpy.random.beta", _positive(a), _positive(b)), a, b)


def chisquare(df, size=None):
    return _draws(size, "float", lambda df: 2 * _roll_gamma("numpy.random.chisquare", _positive(df) / 2), df)


def _student(df):
    name = "numpy.random.standard_t"
    return _roll_normal(name) / sqrt(_roll_gamma(name, _positive(df) / 2) * 2 / df)


def standard_t(df, size=None):
    return _draws(size, "float", _student, df)


def standard_cauchy(size=None):
    name = "numpy.random.standard_cauchy"
    return _sized(size, "float", lambda: _roll_normal(name) / _roll_normal(name))


def laplace(loc=0, scale=1, size=None):
    name = "numpy.random.laplace"
    return _scaled(size, loc, scale, lambda: _roll_exponential(name) - _roll_exponential(name))


def logistic(loc=0, scale=1, size=None):
    name = "numpy.random.logistic"
    return _scaled(size, loc, scale, lambda: log(_roll_exponential(name) / _roll_exponential(name)))


def gumbel(loc=0, scale=1, size=None):
    return _scaled(size, loc, scale, lambda: -log(_roll_exponential("numpy.random.gumbel")))


def rayleigh(scale=1, size=None):
    return _scaled(size, 0, scale, lambda: sqrt(2 * _roll_exponential("numpy.random.rayleigh")))


def _weibull(a):
    wait = _roll_exponential("numpy.random.weibull")
    return 0 if _not_negative(a) == 0 else wait ** (1 / a)


def weibull(a, size=None):
    return _draws(size, "float", _weibull, a)


def pareto(a, size=None):
    """Unlike that of `random`, it starts at 0."""
    return _draws(size, "float", lambda a: _roll_uniform("numpy.random.pareto") ** (-1 / _positive(a)) - 1, a)


def _triangular(left, mode, right):
    _expect(left <= mode <= right and left < right, "triangular() needs left <= mode <= right, and a width")
    return _triangle("numpy.random.triangular", left, right, mode)


def triangular(left, mode, right, size=None):
    return _draws(size, "float", _triangular, left, mode, right)


def poisson(lam=1, size=None):
    return _draws(size, "int", lambda lam: _roll_poisson("numpy.random.poisson", _not_negative(lam)), lam)


def _shares(shapes):
    parts = [_roll_gamma("numpy.random.dirichlet", _positive(shape)) for shape in shapes]
    total = sum(parts)
    return _array([_apply("/", part, total, "float") for part in parts], "float")


def dirichlet(alpha, size=None):
    shapes = tuple(asarray(alpha).astype(float)._items())
    return _sized(size, "float", lambda: _shares(shapes), (len(shapes),))
