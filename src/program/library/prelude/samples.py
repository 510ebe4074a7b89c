"""What the library does with the samples and histograms of a script's trials; see script/values/stand_in.h.

A function that is named `module_name` replaces that member of the library, wherever loops are solved as trials.
"""

from builtins import _extreme_by
from builtins import enumerate as _enumerate
from builtins import sorted as _sorted
from builtins import zip as _zip
from collections import _tally
from random import shuffle as _shuffle
from statistics import _spread
from statistics import median as _median
from statistics import mode as _mode
from statistics import quantiles as _quantiles

from numpy._dtypes import _stored as _numpy_stored
from numpy._elementwise import _within as _numpy_within
from numpy._summaries import _distinct as _numpy_distinct
from numpy._summaries import _quantile as _numpy_quantile
from numpy._summaries import _variance as _numpy_variance
from typecheck import _possible_types

# Fewer items than this beyond a rank make it an extreme, which tends to no quantile.
_FEW_BEYOND = 3


def _pass_bottom(roots):
    """The bottom frame of a trial. Its own frames are put on top, and must never return."""
    _begin_trial()
    _leave_trial()


def random_shuffle(x):
    if not _scramble(x):
        _shuffle(x)


def builtins_sorted(iterable, /, *, key=None, reverse=False):
    if not _is_driving() or _is_sample(iterable) or (key is None and not _holds_estimates(iterable)):
        return _sorted(iterable, key=key, reverse=reverse)
    items = tuple(_listed(iterable))
    # Within a loop over a listing, a key is known to be there.
    ranks = (
        items if key is None else tuple(_listed([key(item) for item in (iterable if _is_listing(iterable) else items)]))
    )
    limits = tuple([_limits_in(rank) for rank in ranks])
    return _ranking(iterable, _sort_by(items, limits, reverse), _sort_by(ranks, limits, reverse))


def builtins__extreme_by(iterable, largest, key=None):
    if _is_driving() and _is_listing(iterable):
        return builtins_sorted(iterable, key=key, reverse=largest)[0]
    return _extreme_by(iterable, largest, key)


def builtins_zip(*iterables, strict=False):
    for each in iterables:
        if _is_sample(each):
            return _zip_samples(iterables, _passes_of(each))
    return _zip(*iterables, strict=strict)


def builtins_enumerate(iterable, start=0):
    if _is_sample(iterable) and _type(len(iterable)) == "int":
        return _zip_samples((range(start, start + len(iterable)), iterable), len(iterable))
    return _enumerate(iterable, start)


def _zip_samples(samples, passes):
    for index in range(passes):
        columns = [_column_at(sample, index, passes) for sample in samples]
        for column in columns:
            if len(column) != len(columns[0]):
                _depends_on_draws()
        yield from _zip(*columns)


def _column_at(sample, index, passes):
    if _type(sample) == "range" and len(sample) >= passes and sample[1] == sample[0] + 1:
        return [sample[0] + index]
    return _items_in(sample, index)


def _counted(sample):
    counts = _known_histogram(sample)
    if counts is not None:
        return counts
    counts = _tally(())
    for item in sample:
        counts[item] += 1
    return _keep_histogram(sample, counts)


def _merge_pairs(target, pairs):
    for key, value in pairs:
        target[key] = value


def _members(sample):
    counts = _counted(sample)
    return _like(counts, set(_listed(counts)))


def _every_value(sample):
    """All the items that a sample of few values can have."""
    return list(_listed(_counted(sample)))


def _count(sample, wanted):
    return sum(1 for item in sample if item == wanted)


def _is_among(item, sample, wanted):
    matches = _counted([bool(other == item) for other in sample])
    return True in matches if wanted else True not in matches


def _any(sample):
    return True in _counted([bool(item) for item in sample])


def _all(sample):
    return False not in _counted([bool(item) for item in sample])


def _extreme_item(sample, largest):
    counts = _counted(sample)
    return _extreme_key(counts, sum(sample) if _is_endless(counts) else None, largest)


def _any_item(sample):
    return _one_item(sum(sample) / len(sample))


def _some_items(sample, count):
    mean = sum(sample) / len(sample)
    return [_one_item(mean) for _ in range(count)]


def _ranked_item(sample, rank):
    size = len(sample)
    if rank in (0, size - 1):
        return _extreme_item(sample, rank > 0)
    if min(rank, size - 1 - rank) < _FEW_BEYOND:
        _depends_on_draws()
    return _quantile(_counted(sample), size, (rank + 1 / 2) / size, 1 / size)


def _quantile_of(sample, share):
    if share in (0, 1):
        return _extreme_item(sample, share == 1)
    return _quantile(_counted(sample), len(sample), share, 0)


def _variance_of(sample):
    """That of one trial, which a sample's tends to."""
    total = 0
    for item in sample:
        total += _bare(item)
    squares = _sum_of_squares(total) if _type(len(sample)) == "int" else None
    if squares is None:
        total = squares = 0
        for item in sample:
            number = _bare(item) + 0
            total += number
            squares += number * number
    return squares / len(sample) - (total / len(sample)) ** 2


def typecheck__possible_types(value, whole):
    if _type(value) in ("int", "float") and _stands_for_number(value):
        return ("bool", "int", "float", "Fraction", "numpy.integer")
    return _possible_types(value, whole)


def statistics__spread(data, center, lost):
    return _variance_of(data) if _is_sample(data) and center is None else _spread(data, center, lost)


def statistics_median(data):
    return _quantile_of(data, 1 / 2) if _is_sample(data) else _median(data)


def statistics_quantiles(data, *, n=4, method="exclusive"):
    if _is_sample(data) and n >= 1:
        return [_quantile_of(data, step / n) for step in range(1, n)]
    return _quantiles(data, n=n, method=method)


def statistics_mode(data):
    return _counted(data).most_common(1)[0][0] if _is_sample(data) else _mode(data)


def numpy__summaries__distinct(items, function):
    if _is_sample(items):
        return set(_every_value(_map_in_any_order(items, function)))
    return _numpy_distinct(items, function)


def numpy__summaries__variance(items, ddof):
    return _variance_of(items) if _is_sample(items) else _numpy_variance(items, ddof)


def numpy__summaries__quantile(items, share):
    return _quantile_of(items, share) if _is_sample(items) else _numpy_quantile(items, share)


def numpy__elementwise__within(is_allowed, item, name):
    """The function itself fails where an estimate is outside its domain."""
    return item if _is_driving() and _holds_estimates(item) else _numpy_within(is_allowed, item, name)


def numpy__dtypes__stored(value, dtype):
    """A tally that is put back keeps its dtype if what was added to it has that."""
    added = _increment_of(_bare(value))
    if added is not None and (dtype == "float" or (dtype in ("int", "auto") and _is_whole(added))):
        return _bare(value)
    return _numpy_stored(value, dtype)
