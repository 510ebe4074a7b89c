"""These draw as `random` does."""

from random import SystemRandom as _SystemRandom
from random import choice as _choice
from random import getrandbits as _getrandbits
from random import randrange as _randrange

SystemRandom = _SystemRandom
choice = _choice
randbits = _getrandbits


def randbelow(exclusive_upper_bound):
    return _randrange(exclusive_upper_bound)
