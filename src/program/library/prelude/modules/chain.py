"""The class method of itertools.chain."""


def from_iterable(iterables, /):
    return (item for iterable in iterables for item in iterable)
