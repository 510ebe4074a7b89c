"""The draws of default_rng(). Those that it shares with the module are in numpy.random.py."""

from numpy import int64 as _int64
from numpy.random import _integers, _number
from numpy.random import binomial as binomial
from numpy.random import choice as choice
from numpy.random import permutation as permutation
from numpy.random import random as random
from numpy.random import shuffle as shuffle
from numpy.random import uniform as _uniform


def integers(low, high=None, size=None, dtype=_int64, endpoint=False):
    return _integers(low, high, size, dtype, endpoint)


def uniform(low=0, high=1, size=None):
    if _number(high, "an end of uniform()") < _number(low, "an end of uniform()"):
        _raise("ValueError", "the ends of uniform() are the wrong way round")
    return _uniform(low, high, size)
