"""Averages and spreads, which are exact like everything else."""

from collections import Counter as _Counter
from math import prod as _product
from math import sqrt as _sqrt


def _listed(data, least=1):
    if _type(data) in ("iterator", "instance"):
        data = list(data)
    if len(data) < least:
        _raise("StatisticsError", "there are no data" if least == 1 else "this needs at least two data")
    return data


def mean(data):
    data = _listed(data)
    total = sum(data)
    result = total / len(data)
    _expect_exact_mean(total, result)
    return result


def fmean(data):
    data = _listed(data)
    return float(sum(data) / len(data))


def geometric_mean(data):
    data = _listed(data)
    if min(data) <= 0:
        _unsupported("geometric_mean() of numbers that are not positive, since Python's versions differ")
    return float(_product([float(x) for x in data]) ** (1 / len(data)))


def harmonic_mean(data):
    data = _listed(data)
    if min(data) < 0:
        _unsupported("harmonic_mean() of negative numbers")
    return 0 if min(data) == 0 else float(len(data) / sum(1 / x for x in data))


def median(data):
    data = _listed(sorted(data))
    middle = len(data) // 2
    return data[middle] if len(data) % 2 else (data[middle - 1] + data[middle]) / 2


def median_low(data):
    data = _listed(sorted(data))
    return data[(len(data) - 1) // 2]


def median_high(data):
    data = _listed(sorted(data))
    return data[len(data) // 2]


def median_grouped(data, interval=1):
    data = _listed(sorted(data))
    middle = data[len(data) // 2]
    return float(middle - interval / 2 + interval * (len(data) / 2 - data.index(middle)) / data.count(middle))


def multimode(data):
    counts = _Counter(iter(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def mode(data):
    return _listed(multimode(data))[0]


def _spread(data, center, lost):
    """Python gives the result the type of the data, so that numpy's integers would cut it."""
    data = _listed(data, 1 + lost)
    total = sum(data)
    if center is None:
        squares = sum([x * x for x in data]) - total * total / len(data)
    else:
        squares = sum([(x - center) ** 2 for x in data])
    result = squares / (len(data) - lost)
    _expect_exact_mean(total, result)
    return result


def variance(data, xbar=None):
    return _spread(data, xbar, 1)


def pvariance(data, mu=None):
    return _spread(data, mu, 0)


def stdev(data, xbar=None):
    return _sqrt(variance(data, xbar))


def pstdev(data, mu=None):
    return _sqrt(pvariance(data, mu))


def quantiles(data, *, n=4, method="exclusive"):
    if n < 1:
        _raise("StatisticsError", "n must be at least 1")
    data = sorted(data)
    if len(data) < 2 or method not in ("exclusive", "inclusive"):
        _unsupported("quantiles() of fewer than two data, or by this method")
    cuts = []
    for step in range(1, n):
        place = step * (len(data) + 1) / n - 1 if method == "exclusive" else step * (len(data) - 1) / n
        below = min(max(place // 1, 0), len(data) - 2)
        cuts.append(data[below] + (place - below) * (data[below + 1] - data[below]))
    return cuts


def covariance(x, y, /):
    if len(x) != len(y) or len(x) < 2:
        _raise("StatisticsError", "this needs two series of one length, which is at least two")
    products = sum([a * b for a, b in zip(x, y)])
    return float((products - sum(x) * sum(y) / len(x)) / (len(x) - 1))


def correlation(x, y, /):
    shared = covariance(x, y)
    scale = covariance(x, x) * covariance(y, y)
    if scale == 0:
        _raise("StatisticsError", "one of the series is constant")
    return shared / _sqrt(scale)
