"""Spreads, quantiles and counts."""

from collections import Counter

from numpy._creation import _as_array, _operand, array, asarray, linspace
from numpy._dtypes import _dtype_of_numbers, _dtype_of_totals, _integer, _number
from numpy._elementwise import sqrt
from numpy._ordering import _place_among
from numpy._reductions import _reduced
from numpy._shapes import _axis_of, _flat_items, _flattened, _length_of, _mapped, _shape_of
from numpy._summaries import _members, _quantile, _tally, _variance


def var(a, axis=None, *, ddof=0, keepdims=False):
    a, ddof = _as_array(a), _number(ddof, "ddof")
    _dtype_of_totals(a)
    return _reduced(a, lambda line: _scalar(_variance(line._items(), ddof), "float"), "float", axis, keepdims)


def std(a, axis=None, *, ddof=0, keepdims=False):
    return sqrt(var(a, axis, ddof=ddof, keepdims=keepdims))


def _quantiles(a, share, dtype, axis, keepdims):
    if not 0 <= share <= 1:
        _raise("ValueError", "a quantile must be between 0 and 1, and a percentile between 0 and 100")
    return _reduced(a, lambda line: _scalar(_quantile(line._items(), share), dtype), dtype, axis, keepdims)


def median(a, axis=None, *, keepdims=False):
    a = _as_array(a)
    _dtype_of_totals(a)
    return _quantiles(a, 1 / 2, "float", axis, keepdims)


def quantile(a, q, axis=None, *, keepdims=False):
    a, q = _as_array(a), _operand(q)
    own = _dtype_of_numbers(a)
    if own == "bool" or len(_shape_of(q)) > 1 or _shape_of(q) == (0,):
        _unsupported("quantiles of booleans, or any but one number or one list of them")

    # For the integers 0 and 1, numpy takes an item as it is.
    dtype = "float" if own == "float" or _dtype_of_numbers(q) == "float" else "auto"
    if _type(q) != "ndarray":
        return _quantiles(a, _bare(q), dtype, axis, keepdims)
    results = array([_quantiles(a, _bare(share), dtype, axis, keepdims) for share in q._items()])
    return results.astype(float) if dtype == "float" else results


def percentile(a, q, axis=None, *, keepdims=False):
    return quantile(
        a, _operand(q) / 100 if _shape_of(_operand(q)) else _scalar(q / 100, "float"), axis, keepdims=keepdims
    )


def average(a, axis=None, weights=None):
    a = _as_array(a)
    if weights is None:
        return a.mean(axis)

    weights = _as_array(weights).astype(float)
    if _shape_of(weights) != _shape_of(a):
        if axis is None or weights._row_shape() or len(weights) != _shape_of(a)[_axis_of(a, axis)]:
            _unsupported("weights that have neither the shape of the array nor the length of its axis")
        weights = weights.reshape((-1,) + (1,) * (len(a._row_shape()) - _axis_of(a, axis)))
        return (a * weights).sum(axis) / weights.sum()
    return (a * weights).sum(axis) / weights.sum(axis)


def unique(ar, return_index=False, return_inverse=False, return_counts=False):
    ar = _as_array(ar)
    items = _flat_items(ar)
    if not (return_index or return_inverse or return_counts):
        return _array(_members(items), ar._known_dtype())
    if return_inverse and ar._row_shape():
        _unsupported("return_inverse= for an array of several dimensions")

    tally = _tally(items)
    values = [_bare(value) for value, _ in tally]
    results = (_array(values, ar._dtype()),)
    if return_index:
        results += (_array([items.index(value) for value in values], "int"),)
    if return_inverse:
        results += (_array([values.index(item) for item in items], "int"),)
    return (*results, _array([count for _, count in tally], "int")) if return_counts else results


def _counts(found, length):
    return [found[index] for index in range(length)]


def bincount(x, weights=None, minlength=0):
    is_empty_list = _type(x) != "ndarray" and len(x) == 0
    x = asarray(x)
    if x._row_shape() or is_empty_list or x._dtype() in ("float", "str", "uint64"):
        _unsupported("bincount() of anything but one row of integers")
    found = Counter(x._items())
    keys = range(min(found), max(found) + 1) if len(x) > 0 else range(0)
    if keys and keys[0] < 0:
        _raise("ValueError", "bincount() takes no negative numbers")
    length = max(_length_of(minlength), keys[-1] + 1 if keys else 0)
    if weights is None:
        return _array(_counts(found, length), "int")

    weights = asarray(weights).astype(float)
    if _shape_of(weights) != _shape_of(x):
        _raise("ValueError", "bincount() needs one weight for each item")
    return _array([_bare(weights[x == index].sum()) for index in range(length)], "float")


def _bin_edges(a, bins, ends):
    if _type(bins) in ("list", "tuple", "range", "ndarray"):
        edges = array(bins)
        if edges._row_shape() or len(edges) < 2 or (edges[1:] < edges[:-1]).any():
            _unsupported("edges of bins that are not one rising row")
        return edges

    if _integer(bins, "the number of bins") < 1:
        _raise("ValueError", "histogram() needs at least one bin")
    low, high = ends if ends is not None else (a.min(), a.max()) if len(a) > 0 else (0, 1)
    low, high = _bare(low), _bare(high)
    if low > high:
        _raise("ValueError", "the range of histogram() is the wrong way round")
    return linspace(low - 1 / 2, high + 1 / 2, bins + 1) if low == high else linspace(low, high, bins + 1)


def _bin_of(edges, item):
    """The last bin includes its upper edge."""
    return len(edges) - 2 if item == edges[-1] else _place_among(edges, item, True) - 1


def histogram(a, bins=10, range=None, density=False):
    a = _flattened(_as_array(a))
    _dtype_of_totals(a)
    edges = _bin_edges(a, bins, range)
    places = tuple(edges._items())
    counts = _array(_counts(Counter(_mapped(a._items(), lambda item: _bin_of(places, item))), len(edges) - 1), "int")
    return (counts / (edges[1:] - edges[:-1]) / counts.sum() if density else counts), edges
