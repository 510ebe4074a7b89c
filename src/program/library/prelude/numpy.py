"""numpy's functions on one-dimensional arrays. See ndarray.py."""

from builtins import abs as _builtin_abs
from builtins import sum as _builtin_sum

from ndarray import _common_length, _converted, _dtype_of, _is_array_like, _mapped, _operand, _spread


def int64(value=0):
    return _cast(value, "int")


def float64(value=0):
    return _cast(value, "float")


def bool_(value=False):
    return _cast(value, "bool")


int_ = int64


def _cast(value, dtype):
    return array(value, dtype) if _is_array_like(value) else _scalar(_converted(value, dtype), dtype)


def _dtype_name(dtype):
    for names in (("int", "int64", int, int64), ("float", "float64", float, float64), ("bool", bool, bool_)):
        if dtype in names:
            return names[0]
    _unsupported("a dtype other than int, float and bool")


def _integer(value, what):
    if _type(value) != "int" or _dtype_of_item(_bare(value)) != "auto":
        _unsupported(f"anything but one integer as {what}")
    return _bare(value)


def _length_of(shape):
    if _type(shape) in ("tuple", "list") and len(shape) != 1:
        _unsupported("arrays of more than one dimension; write one trial with a one-dimensional array instead")
    length = _integer(shape[0] if _type(shape) in ("tuple", "list") else shape, "the size of an array")
    if length < 0:
        _raise("ValueError", "an array cannot have a negative size")
    return length


def array(values, dtype=None):
    if not _is_array_like(values):
        _unsupported(f"an array made from `{_type(values)}`")

    result = values.copy() if _type(values) == "ndarray" else _array_of(list(values))
    return result if dtype is None else result.astype(dtype)


def _array_of(items):
    """numpy gives all the items one type."""
    if _is_history(items):
        # Neither takes rows, or a mix of text and numbers. The sum is the cheaper, and leaves the dtype for later.
        result = _array(items, "unread")
        if _has_histogram(items):
            result._dtype()
        else:
            _builtin_sum(items)
        return result

    dtypes = set(_map_in_any_order(items, _dtype_of_item))
    dtype = _common_dtype(dtypes)
    if "bool" in dtypes and dtype != "bool":
        return _array(_map_in_any_order(items, lambda item: _converted(item, dtype)), dtype)
    return _array(_map_in_any_order(items, _bare), dtype)


def asarray(values, dtype=None):
    if _type(values) != "ndarray":
        return array(values, dtype)
    if dtype is None or _dtype_name(dtype) == values._dtype():
        return values
    if values._dtype() == "auto" and _dtype_name(dtype) != "bool":
        _unsupported("asarray() with a dtype, of an array whose own dtype= was not given; array() makes a copy")
    return values.astype(dtype)


def full(shape, fill_value, dtype=None):
    one = array([fill_value], dtype)
    return _array(one._items() * _length_of(shape), one._dtype())


def zeros(shape, dtype=None):
    return full(shape, 0, float if dtype is None else dtype)


def ones(shape, dtype=None):
    return full(shape, 1, float if dtype is None else dtype)


def arange(start, stop=None, step=1, dtype=None):
    start, stop = (0, start) if stop is None else (start, stop)
    if not (_is_whole(start) and _is_whole(stop) and _is_whole(step)):
        _unsupported("arange() with fractions, whose last item depends on rounding")
    if step == 0:
        _raise("ZeroDivisionError", "the step of arange() cannot be zero")

    own = _common_dtype(("auto", _dtype_of_item(start), _dtype_of_item(stop), _dtype_of_item(step)))
    result = _array(list(range(start, stop, step)), own)
    if dtype is not None and _dtype_name(dtype) == "bool":
        _unsupported("arange() of booleans")
    return result if dtype is None else result.astype(dtype)


def where(condition, if_true=_MISSING, if_false=_MISSING):
    if if_true is _MISSING:
        return (_array([index for index, item in enumerate(asarray(condition)._items()) if item], "int"),)
    if if_false is _MISSING:
        _raise("ValueError", "where() takes both of its values, or neither")

    operands = (_operand(condition), _operand(if_true), _operand(if_false))
    dtype = _common_dtype((_dtype_of(operands[1]), _dtype_of(operands[2])))
    length = _common_length(operands)
    tests, these, those = [_spread(operand, length) for operand in operands]
    picks = [a if test else b for test, a, b in zip(tests, these, those)]
    result = _array(picks if dtype == "str" else [_converted(pick, dtype) for pick in picks], dtype)
    return result if "ndarray" in [_type(operand) for operand in operands] else result[0]


def _as_array(values):
    if _type(values) in ("int", "float", "bool", "str"):
        return _array([_bare(values)], _dtype_of_item(values))
    return asarray(values)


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
    values = _as_array(values)
    return (values != ("" if values._dtype() == "str" else 0)).sum()


def abs(values):
    if not _is_array_like(values):
        return abs([values])[0]

    values = asarray(values)
    dtype = values._dtype()
    if dtype == "bool":
        return values.copy()
    return _array(_mapped(values._items(), lambda item: _converted(_builtin_abs(item), dtype)), dtype)


def sort(values):
    values = asarray(values)
    return _array(sorted(values._items()), values._dtype())


def unique(values):
    values = _as_array(values)
    return _array(sorted(set(values._items())), values._known_dtype())


def flip(values):
    return asarray(values)[::-1]


def append(values, more):
    values, more = _as_array(values), _as_array(more)
    dtype = _common_dtype((values._dtype(), more._dtype()))
    items = []
    for part in (values, more):
        is_ready = part._dtype() != "bool" or dtype == "bool"
        items.extend(part._items() if is_ready else [_converted(item, dtype) for item in part._items()])
    return _array(items, dtype)


def array_equal(these, those):
    return asarray(these)._items() == asarray(those)._items()
