"""New arrays."""

from math import ceil

from numpy._dtypes import _converted, _dtype_name, _is_array_like, _number, _stored
from numpy._shapes import _copied, _each, _given_shape, _length_of, _shape_of, _stretched
from numpy._summaries import _distinct

_ROWS = ("ndarray", "list", "tuple", "range")


def array(values, dtype=None):
    if not _is_array_like(values):
        _unsupported(f"an array made from `{_type(values)}`")

    result = _copied(values, values._known_dtype()) if _type(values) == "ndarray" else _array_of(list(values))
    return result if dtype is None else astype(result, dtype)


def _array_of(items):
    """numpy gives all the items one type."""
    if _is_history(items):
        return _array_of_history(items)

    dtypes = _distinct(items, _dtype_of_item)
    if not dtypes.isdisjoint(_ROWS):
        return _array_of_rows(items, dtypes)
    dtype = _common_dtype(dtypes)
    if "bool" in dtypes and dtype != "bool":
        return _array(_map_in_any_order(items, lambda item: _converted(item, dtype)), dtype)
    return _array(_map_in_any_order(items, _bare), dtype)


def _array_of_history(items):
    """Neither way takes rows, or a mix of text and numbers. The sum is the cheaper, and leaves the dtype for later."""
    result = _array(items, "unread")
    if _has_histogram(items):
        result._dtype()
    else:
        sum(items)
    return result


def _array_of_rows(items, kinds):
    if not kinds.issubset(_ROWS):
        _raise("ValueError", "an array cannot hold both numbers and rows")
    rows = _map_in_any_order(items, asarray)
    shapes = _distinct(rows, _shape_of)
    if len(shapes) > 1:
        _raise("ValueError", "the rows of an array must all have one shape")

    dtype = _common_dtype(_distinct(rows, lambda row: row._dtype()))
    return _nest(_map_in_any_order(rows, lambda row: _copied(row, dtype)), dtype, shapes.pop())


def asarray(values, dtype=None):
    if _type(values) != "ndarray":
        return array(values, dtype)
    if dtype is None:
        return values

    own, name = values._dtype(), _dtype_name(dtype)
    if name == own and own in ("bool", "int", "float"):
        return values
    if own not in ("bool", "int", "float") and name != "bool":
        _unsupported("asarray() with a dtype, of an array that may have it already; array() makes a copy")
    return astype(values, dtype)


def _operand(value):
    return asarray(value) if _is_array_like(value) else value


def _as_array(values):
    """A single item becomes an array of one."""
    kind = _type(values)
    if kind == "ndarray":
        return values
    return _array([_bare(values)], _dtype_of_item(values)) if kind in ("int", "float", "bool", "str") else array(values)


def astype(a, dtype):
    name = _dtype_name(dtype)
    if name == a._known_dtype() or (name == "float" and a._known_dtype() in ("int", "auto")):
        return _copied(a, name)
    convert = _stored if name == "auto" else _converted
    return _each(a, lambda item: convert(item, name), name)


def full(shape, fill_value, dtype=None):
    one, shape = array([fill_value], dtype), _given_shape(shape)
    if len(shape) == 1 and not one._row_shape():
        return _array(one._items() * shape[0], one._dtype())
    return _stretched(one._items()[0], shape, one._dtype())


def zeros(shape, dtype=None):
    return full(shape, 0, float if dtype is None else dtype)


def ones(shape, dtype=None):
    return full(shape, 1, float if dtype is None else dtype)


def full_like(a, fill_value, dtype=None):
    a = asarray(a)
    name = a._dtype() if dtype is None else _dtype_name(dtype)
    if name == "str":
        _unsupported("an array like one of strings")
    item = _stored(fill_value, name)
    return _each(a, lambda _: item, name)


def zeros_like(a, dtype=None):
    return full_like(a, 0, dtype)


def ones_like(a, dtype=None):
    return full_like(a, 1, dtype)


def eye(N, M=None, k=0, dtype=float):
    columns = range(_length_of(N if M is None else M))
    rows = [_array([column == row + _bare(k) for column in columns], "bool") for row in range(_length_of(N))]
    return astype(_nest(rows, "bool", (len(columns),)), float if dtype is None else dtype)


def identity(n, dtype=None):
    return eye(n, dtype=dtype)


def arange(start, stop=None, step=1, dtype=None):
    start, stop = (0, start) if stop is None else (start, stop)
    if step == 0:
        _raise("ZeroDivisionError", "the step of arange() cannot be zero")
    if dtype is not None and _dtype_name(dtype) == "bool":
        _unsupported("arange() of booleans")

    own = _common_dtype(("auto", _dtype_of_item(start), _dtype_of_item(stop), _dtype_of_item(step)))
    if _is_whole(start) and _is_whole(stop) and _is_whole(step):
        result = _array(list(range(start, stop, step)), own)
        return result if dtype is None else astype(result, dtype)
    if dtype is not None and _dtype_name(dtype) != "float":
        _unsupported("arange() with fractions and a dtype of integers")
    return _fractional_range(_bare(start), _bare(stop), _bare(step))


def _fractional_range(start, stop, step):
    count = ceil((stop - start) / step)
    if count != _steps_in_floats(start, stop, step):
        _unsupported("this arange(), whose length in numpy comes from a rounding error; linspace() has none")
    return _array([start + index * step for index in range(count)], "float")


def linspace(start, stop, num=50, endpoint=True, *, dtype=None):
    start, stop, count = (
        _number(start, "an end of linspace()") + 0,
        _number(stop, "an end of linspace()"),
        _length_of(num),
    )
    if dtype is not None and _dtype_name(dtype) != "float":
        _unsupported("linspace() of integers, which depend on rounding errors")
    step = (stop - start) / max(count - 1 if endpoint else count, 1)

    # In a simulated run the steps may not add up to the end.
    last = count - 1 if endpoint and count > 1 else None
    return _array([stop + 0 if index == last else start + index * step for index in range(count)], "float")
