"""The rest of `math` is in C++."""


def prod(iterable, /, *, start=1):
    for item in iterable:
        start = start * item
    return start


def fsum(iterable, /):
    return float(sum(iterable))


def perm(n, k=None, /):
    return factorial(n) if k is None else comb(n, k) * factorial(min(k, n))


def _within(holds, x):
    if not holds:
        _raise("ValueError", "this number is outside the domain of the function")
    return x


def isinf(x, /):
    return _type(x) != "int" and (float(x + 0) == inf or x == -inf)


def isfinite(x, /):
    return not isinf(x)


def isnan(x, /):
    float(x + 0)
    return False


def isclose(a, b, *, rel_tol=1e-09, abs_tol=0):
    _within(rel_tol >= 0 and abs_tol >= 0, a)
    if isinf(a) or isinf(b):
        return float(a) == float(b)
    # Squares, since bounds may not tell on which side of 0 the difference lies.
    gap = (a - b) * (a - b)
    return (abs_tol > 0 and gap <= abs_tol**2) or gap <= (rel_tol * a) ** 2 or gap <= (rel_tol * b) ** 2


def _is_negative(x):
    if x == 0:
        _unsupported("the sign of zero, which exact numbers do not have")
    return x < 0


def copysign(x, y, /):
    return 0 if x == 0 else -fabs(x) if _is_negative(y) else fabs(x)


def fmod(x, y, /):
    _within(y != 0 and isfinite(x), x)
    return float(x) if isinf(y) else float(x - y * trunc(x / y))


def remainder(x, y, /):
    _within(y != 0 and isfinite(x), x)
    return float(x) if isinf(y) else float(x - y * round(x / y))


def modf(x, /):
    return float(x - trunc(x)), trunc(x)


def ldexp(x, i, /):
    return float(x * 2 ** range(i, i + 1)[0])


def fma(x, y, z, /):
    return float(x * y + z)


def sumprod(p, q, /):
    return sum(a * b for a, b in zip(p, q, strict=True))


def exp2(x, /):
    return pow(2, x)


def cbrt(x, /):
    return -pow(-x, 1 / 3) if x < 0 else pow(x, 1 / 3)


def log1p(x, /):
    return inf if x == inf else _log1p(_within(x > -1, x))


def hypot(*coordinates):
    return sqrt(sum(float(x + 0) * x for x in coordinates))


def dist(p, q, /):
    return hypot(*[a - b for a, b in zip(p, q, strict=True)])


def degrees(x, /):
    return float(x * 180 / pi)


def radians(x, /):
    return float(x * pi / 180)


def asin(x, /):
    return _asin(_within(-1 <= x <= 1, x))


def acos(x, /):
    return _acos(_within(-1 <= x <= 1, x))


def atan(x, /):
    return copysign(pi / 2, x) if isinf(x) else _atan(x)


def atan2(y, x, /):
    if x > 0:
        return atan(y / x)
    half_turn = -pi if _is_negative(y) else pi
    return half_turn / 2 if x == 0 else atan(y / x) + half_turn


def tanh(x, /):
    return copysign(1, x) if isinf(x) else _tanh(x)


def acosh(x, /):
    return _acosh(_within(x >= 1, x))


def atanh(x, /):
    return _atanh(_within(-1 < x < 1, x))


def erf(x, /):
    return copysign(1, x) if isinf(x) else _erf(x)


def erfc(x, /):
    return 1 - erf(x) if isinf(x) else _erfc(x)


def gamma(x, /):
    x = float(x + 0)
    return factorial(_within(x > 0, x) - 1) if _is_whole(x) else _gamma(x)


def lgamma(x, /):
    return 0 if x == 1 or x == 2 else _log_gamma(x) if x > 0 else log(fabs(gamma(x)))
