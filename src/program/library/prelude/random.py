"""The draws that are made of several smaller ones."""

from math import exp as _exp
from math import sqrt as _sqrt


def choices(population, weights=None, *, cum_weights=None, k=1):
    if cum_weights is not None:
        if weights is not None:
            _raise("TypeError", "choices() takes weights or cum_weights, not both")
        totals = (0, *cum_weights)
        weights = [totals[i + 1] - totals[i] for i in range(len(totals) - 1)]
    if weights is None:
        return [_any_of(population) for _ in range(k)]

    if _type(weights) == "int":
        _raise("TypeError", "the number of choices must be given by keyword, as k=...")
    weights = tuple(weights)
    _total_weight(population, weights)
    if k == 1:
        return [_weighted(population, weights)]
    return [_weighted(population, weights) for _ in range(k)]


def _is_sequence(value):
    return _type(value) in ("list", "tuple", "str", "range", "deque")


def sample(population, k, *, counts=None):
    if _type(population) == "ndarray" or (counts is not None and not _is_sequence(population)):
        _raise("TypeError", f"sample() draws from a sequence, not from a {_type(population)}; make a list of it first")
    if counts is not None:
        counts = tuple(counts)
        if any(count < 0 for count in counts) or sum(counts) == 0:
            _unsupported("sample() with negative counts, or none that is positive")
        population = [item for item, count in zip(population, counts, strict=True) for _ in range(count)]
    return _sample(population, k)


def _turn_all(cards, result):
    for card in cards:
        _turn(card)
    return result


def seed(a=None, version=2):
    _note_seed("random", a, True)


def Random(x=None):
    _note_seed("random", x, False)
    return _own_generator("random")


def SystemRandom():
    return _own_generator("random")


def _note_seed(kind, value, is_shared):
    global __seeds__
    seeds = _with_seed(__seeds__, kind, value, is_shared)
    if seeds != __seeds__:
        __seeds__ = seeds


def gauss(mu=0, sigma=1):
    return mu + _roll_normal("random.gauss") * sigma


def normalvariate(mu=0, sigma=1):
    return mu + _roll_normal("random.normalvariate") * sigma


def lognormvariate(mu, sigma):
    return _exp(mu + _roll_normal("random.lognormvariate") * sigma)


def expovariate(lambd=1):
    return _roll_exponential("random.expovariate") / lambd


def triangular(low=0, high=1, mode=None):
    return _triangle("random.triangular", low, high, (low + high) / 2 if mode is None else mode)


def _triangle(name, low, high, mode):
    """The inverse of the distribution function, which is a parabola on each side of the mode."""
    share = _roll_uniform(name)
    if low == high:
        return low
    rising = (mode - low) / (high - low)
    if share <= rising:
        return low + (high - low) * _sqrt(share * rising)
    return high - (high - low) * _sqrt((1 - share) * (1 - rising))


def gammavariate(alpha, beta):
    if alpha <= 0 or beta <= 0:
        _raise("ValueError", "the parameters of gammavariate() must be positive")
    return _roll_gamma("random.gammavariate", alpha) * beta


def betavariate(alpha, beta):
    if alpha <= 0 or beta <= 0:
        _raise("ValueError", "the parameters of betavariate() must be positive")
    return _roll_beta("random.betavariate", alpha, beta)


def paretovariate(alpha):
    return _roll_uniform("random.paretovariate") ** (-1 / alpha)


def weibullvariate(alpha, beta):
    return alpha * _roll_exponential("random.weibullvariate") ** (1 / beta)


def vonmisesvariate(mu, kappa):
    turn = 6.283185307179586
    return (mu + _roll_von_mises("random.vonmisesvariate", max(kappa, 0))) % turn


def _choice_by_methods(builtin, index, sequence):
    if len(sequence) == 0:
        _raise("IndexError", "cannot choose from an empty sequence")
    return sequence[randrange(len(sequence))]
