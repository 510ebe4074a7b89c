"""The rest of `math` is in C++."""


def prod(iterable, /, *, start=1):
    for item in iterable:
        start = start * item
    return start


def fsum(iterable, /):
    return float(sum(iterable))


def perm(n, k=None, /):
    return factorial(n) if k is None else comb(n, k) * factorial(min(k, n))
