"""numpy's functions on one-dimensional arrays. See ndarray.py."""

from builtins import abs as _builtin_abs
from builtins import sum as _builtin_sum

int64 = int
int_ = int
float64 = float
bool_ = bool


def _dtype_name(dtype):
    for kind, names in ((int, ("int", "int64")), (float, ("float", "float64")), (bool, ("bool",))):
        if dtype is kind or (_type(dtype) == "str" and dtype in names):
            return names[0]
    _unsupported("a dtype other than int, float and bool")


def _length_of(shape):
    if _type(shape) == "tuple" and len(shape) != 1:
        _unsupported("arrays of more than one dimension; write one trial with a one-dimensional array instead")
    length = shape[0] if _type(shape) == "tuple" else shape
    if length < 0:
        _raise("ValueError", "an array cannot have a negative size")
    return length


def array(values, dtype=None):
    if _type(values) not in ("list", "tuple", "range", "ndarray"):
        _unsupported(f"an array made from `{_type(values)}`")

    result = values.copy() if _type(values) == "ndarray" else _array(_plain_items(list(values)), "auto")
    return result if dtype is None else result.astype(dtype)


def _plain_items(items):
    """numpy gives all the items one type."""
    if _is_history(items):
        return items
    kinds = set(_map_in_any_order(items, _type))
    if kinds == {"str"} or kinds == {"bool"}:
        return items
    if not kinds <= {"int", "float", "bool"}:
        _unsupported("arrays of more than one dimension, or of mixed items")
    return _map_in_any_order(items, lambda item: item + 0) if "bool" in kinds else items


def asarray(values, dtype=None):
    return values if _type(values) == "ndarray" and dtype is None else array(values, dtype)


def full(shape, fill_value, dtype=None):
    return array([fill_value] * _length_of(shape), dtype)


def zeros(shape, dtype=float):
    return full(shape, 0, dtype)


def ones(shape, dtype=float):
    return full(shape, 1, dtype)


def arange(start, stop=None, step=1, dtype=None):
    start, stop = (0, start) if stop is None else (start, stop)
    if not (_is_whole(start) and _is_whole(stop) and _is_whole(step)):
        _unsupported("arange() with fractions, whose last item depends on rounding")
    return array(range(start, stop, step), dtype)


def where(condition, if_true=_MISSING, if_false=_MISSING):
    if _type(condition) not in ("list", "ndarray"):
        return if_true if condition else if_false
    if if_true is _MISSING:
        return (_array([index for index, item in enumerate(condition) if item], "int"),)

    size = len(condition)
    these, those = [list(each) if _type(each) in ("list", "ndarray") else [each] * size for each in (if_true, if_false)]
    return array([a if item else b for item, a, b in zip(condition, these, those, strict=True)])


def _as_array(values):
    return asarray([values] if _type(values) in ("int", "float", "bool") else values)


def sum(values):
    return _builtin_sum(values) if _type(values) == "iterator" else _as_array(values).sum()


def mean(values):
    return _as_array(values).mean()


def any(values):
    return _as_array(values).any()


def all(values):
    return _as_array(values).all()


def max(values):
    return _as_array(values).max()


def min(values):
    return _as_array(values).min()


def argmax(values):
    return _as_array(values).argmax()


def argmin(values):
    return _as_array(values).argmin()


def prod(values):
    return _as_array(values).prod()


def cumsum(values):
    return _as_array(values).cumsum()


average = mean
amax = max
amin = min


def count_nonzero(values):
    return (_as_array(values) != 0).sum()


def abs(values):
    if _type(values) not in ("list", "ndarray"):
        return _builtin_abs(values)
    return array([_builtin_abs(item) for item in values])


def sort(values):
    return array(sorted(values))


def unique(values):
    return array(sorted(set(values)))


def append(values, more):
    return array([*_as_array(values), *_as_array(more)])


def array_equal(these, those):
    return list(these) == list(those)
