"""What makes one number of a whole array, or of each line along an axis. They are methods too."""

from builtins import all as _builtin_all
from builtins import any as _builtin_any
from builtins import sum as _builtin_sum
from math import prod as _product

from numpy._creation import _as_array, astype
from numpy._dtypes import _dtype_name, _dtype_of_totals
from numpy._shapes import _axis_of, _copied, _flattened, _mapped, _mapped_along, _reduced_along, _shape_of, _size_of
from numpy._views import _transposed, _with_axis


def _axes_of(a, axis):
    if axis is None:
        return tuple(range(len(a._row_shape()) + 1))
    axes = sorted([_axis_of(a, each) for each in (axis if _type(axis) == "tuple" else (axis,))])
    if not axes or len(set(axes)) < len(axes):
        _unsupported("no axis at all, or the same one twice")
    return tuple(axes)


def _reduced_below(a, shape, function, dtype):
    """Keeps the first axes, which have that shape."""
    if not shape:
        return function(_flattened(a))
    return _nest(
        _mapped(a._items(), lambda row: _bare(_reduced_below(row, shape[1:], function, dtype))), dtype, shape[1:]
    )


def _reduced_over(a, axes, function, dtype):
    if len(axes) == 1:
        return _reduced_along(a, axes[0], function, dtype)
    shape = _shape_of(a)
    kept = tuple([axis for axis in range(len(shape)) if axis not in axes])
    return _reduced_below(_transposed(a, kept + axes), tuple([shape[axis] for axis in kept]), function, dtype)


def _with_axes_kept(result, axes, dtype):
    if _type(result) != "ndarray":
        result, axes = _array([_bare(result)], dtype), axes[1:]
    for axis in axes:
        result = _with_axis(result, axis)
    return _copied(result, dtype)


def _reduced(a, function, dtype, axis, keepdims):
    """The function makes one of numpy's numbers of an array of one dimension."""
    if axis is None and not keepdims:
        return function(_flattened(a))
    axes = _axes_of(a, axis)
    result = _reduced_over(a, axes, function, dtype)
    return _with_axes_kept(result, axes, dtype) if keepdims else result


def _reduced_in_stages(a, function, dtype, axis, keepdims):
    """For a function that may be applied to its own results. That spares joining the rows."""
    if axis is not None or keepdims:
        return _reduced(a, function, dtype, axis, keepdims)
    while a._row_shape():
        a = _reduced_along(a, len(a._row_shape()), function, dtype)
    return function(a)


def _for_totals(a, dtype):
    if dtype is None:
        return _as_array(a)
    if _dtype_name(dtype) not in ("int", "float"):
        _unsupported("totals in a dtype other than int and float")
    return astype(_as_array(a), dtype)


def _total(a):
    dtype = _dtype_of_totals(a)
    return _scalar(_apply("+", _builtin_sum(a._items()), 0, dtype), dtype)


def sum(a, axis=None, dtype=None, *, keepdims=False):
    kind = _type(a)
    if kind == "iterator":
        return _builtin_sum(a)
    if kind == "ndarray" and axis is None and dtype is None and not keepdims and not a._row_shape():
        return _total(a)
    a = _for_totals(a, dtype)
    return _reduced_in_stages(a, _total, _dtype_of_totals(a), axis, keepdims)


def _sum(a):
    """The built-in sum(), which starts from Python's 0, and does not widen small integers."""
    if not _is_history(a._base()) and len(a) == 0:
        return 0
    dtype = a._known_dtype()
    total = sum(a, 0) if a._row_shape() else _total(a)
    return total.astype(dtype) if _is_narrow(dtype) else total


def _average(a):
    return _scalar(_apply("/", _builtin_sum(a._items()), len(a), "float"), "float")


def mean(a, axis=None, dtype=None, *, keepdims=False):
    a = _as_array(a)
    _dtype_of_totals(a)
    if dtype is not None and _dtype_name(dtype) != "float":
        _unsupported("a mean in a dtype other than float")
    if axis is None and not keepdims and a._row_shape():
        return _scalar(_apply("/", sum(a), _size_of(a), "float"), "float")
    return _reduced(a, _average, "float", axis, keepdims)


def _multiplied(a):
    dtype = _dtype_of_totals(a)
    total = 1
    for item in a._items():
        total = _apply("*", total, item, dtype)
    return _scalar(total, dtype)


def prod(a, axis=None, dtype=None, *, keepdims=False):
    a = _for_totals(a, dtype)
    return _reduced_in_stages(a, _multiplied, _dtype_of_totals(a), axis, keepdims)


def _has_any(a):
    return _scalar(_builtin_any(a._items()), "bool")


def _has_all(a):
    return _scalar(_builtin_all(a._items()), "bool")


def any(a, axis=None, *, keepdims=False):
    return _reduced_in_stages(_as_array(a), _has_any, "bool", axis, keepdims)


def all(a, axis=None, *, keepdims=False):
    return _reduced_in_stages(_as_array(a), _has_all, "bool", axis, keepdims)


def count_nonzero(a, axis=None, *, keepdims=False):
    a = _as_array(a)
    return sum(a != ("" if a._dtype() == "str" else 0), axis, keepdims=keepdims)


def _extreme_item(a, largest):
    return _pick_extreme((a._items(),), largest, None, _MISSING)


def _largest(a):
    return a._taken(_extreme_item(a, True))


def _smallest(a):
    return a._taken(_extreme_item(a, False))


def _expect_items(a, axis):
    """Even where there is no line to go along."""
    if a._row_shape() and _product([_shape_of(a)[each] for each in _axes_of(a, axis)]) == 0:
        _raise("ValueError", "an empty axis has no largest or smallest item")


def _extremes(a, function, axis, keepdims):
    _dtype_of_totals(a)
    if axis is None and not keepdims and not a._row_shape():
        return function(a)
    _expect_items(a, axis)
    return _reduced_in_stages(a, function, a._dtype() if keepdims else a._known_dtype(), axis, keepdims)


def max(a, axis=None, *, keepdims=False):
    return _extremes(_as_array(a), _largest, axis, keepdims)


def min(a, axis=None, *, keepdims=False):
    return _extremes(_as_array(a), _smallest, axis, keepdims)


def ptp(a, axis=None, *, keepdims=False):
    return max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims)


def _place_of_extreme(a, largest, axis, keepdims):
    def place(line):
        return _scalar(line._items().index(_extreme_item(line, largest)), "int")

    _expect_items(a, axis)
    return _reduced(a, place, "int", axis if axis is None else _axis_of(a, axis), keepdims)


def argmax(a, axis=None, *, keepdims=False):
    return _place_of_extreme(_as_array(a), True, axis, keepdims)


def argmin(a, axis=None, *, keepdims=False):
    return _place_of_extreme(_as_array(a), False, axis, keepdims)


def _running(line, sign, total, dtype):
    totals = []
    for item in line._items():
        total = _apply(sign, total, item, dtype)
        totals.append(total)
    return _array(totals, dtype)


def _accumulated(a, sign, start, axis):
    dtype = _dtype_of_totals(a)
    if axis is None:
        return _running(_flattened(a), sign, start, dtype)
    return _mapped_along(a, _axis_of(a, axis), lambda line: _running(line, sign, start, dtype), dtype)


def cumsum(a, axis=None, dtype=None):
    return _accumulated(_for_totals(a, dtype), "+", 0, axis)


def cumprod(a, axis=None, dtype=None):
    return _accumulated(_for_totals(a, dtype), "*", 1, axis)
