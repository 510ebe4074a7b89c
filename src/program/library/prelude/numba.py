"""Compiling has no effect."""


def njit(function=None, **options):
    return function if _type(function) == "function" else lambda function: function


jit = njit
prange = range
