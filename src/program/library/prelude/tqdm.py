"""Progress bars have no effect."""


def tqdm(iterable, *details, **options):
    return iterable


def trange(*bounds, **options):
    return range(*bounds)
