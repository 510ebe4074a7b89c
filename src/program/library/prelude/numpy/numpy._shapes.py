"""Shapes, and the ways to go through an array: item by item, in pairs, and along an axis.

Each goes through the lists of rows by comprehensions and zip, and never by an index. So it serves lists whose order or
whose very items are forgotten.
"""

from math import prod

from numpy._dtypes import _converted, _integer


def _shape_of(a):
    return (len(a), *a._row_shape()) if _type(a) == "ndarray" else ()


def _size_of(a):
    return len(a) * prod(a._row_shape()) if a._row_shape() else len(a)


def _length_of(length):
    length = _integer(length, "the size of an array")
    if length < 0:
        _raise("ValueError", "an array cannot have a negative size")
    return length


def _given_shape(shape):
    if _type(shape) not in ("tuple", "list"):
        return (_length_of(shape),)
    if not shape:
        _unsupported("arrays of no dimension")
    return tuple([_length_of(length) for length in shape])


def _given_axis(axis, dimensions):
    axis = _integer(axis, "an axis")
    if not -dimensions <= axis < dimensions:
        _unsupported(f"the axis {axis} of an array that has {dimensions}")
    return axis % dimensions


def _axis_of(a, axis):
    return _given_axis(axis, len(a._row_shape()) + 1)


def _replaced(shape, axis, *lengths):
    return (*shape[:axis], *lengths, *shape[axis + 1 :])


def _common_shape(first, second, error="ValueError"):
    if len(first) < len(second):
        first, second = second, first
    extra = len(first) - len(second)
    shape = first[:extra]
    for one, other in zip(first[extra:], second):
        if one != other and one != 1 and other != 1:
            _raise(error, f"arrays of the shapes {first} and {second} cannot be combined")
        shape += (other if one == 1 else one,)
    return shape


def _mapped(items, function):
    """The function must not draw or change anything."""
    if _is_history(items):
        return _tallied(items, [(function(item), count) for item, count in _histogram(items)])
    return _map_in_any_order(items, function)


def _each(a, function, dtype):
    return _each_in_rows(a, function, dtype) if a._row_shape() else _array(_mapped(a._items(), function), dtype)


def _each_in_rows(a, function, dtype):
    return _nest(_mapped(a._items(), lambda row: _each(row, function, dtype)), dtype, a._row_shape())


def _copied(a, dtype):
    """With a dtype that is no narrower than its own."""
    if a._row_shape():
        return _nest(_mapped(a._items(), lambda row: _copied(row, dtype)), dtype, a._row_shape())
    if a._known_dtype() == dtype or (a._known_dtype() != "unread" and a._known_dtype() != "bool"):
        return _array(list(a._items()), dtype)
    return _each(a, _bare if dtype == "str" else lambda item: _converted(item, dtype), dtype)


def _flat_items(a):
    return [item for row in a._items() for item in _flat_items(row)] if a._row_shape() else a._items()


def _flattened(a):
    """It may be the array itself."""
    return _array(_flat_items(a), a._known_dtype()) if a._row_shape() else a


def _is_repeated(a, shape):
    """Whether broadcasting it to the shape repeats it along the first axis."""
    return _type(a) != "ndarray" or len(a._row_shape()) + 1 < len(shape) or len(a) != shape[0]


def _repeated_part(a, shape):
    return a._items()[0] if len(_shape_of(a)) == len(shape) else a


def _paired(function, left, right, dtype):
    """The function of each pair of items, with broadcasting. Either side may be a single item."""
    if _type(right) != "ndarray":
        if _type(left) != "ndarray":
            return function(left, right)
        return _each(left, lambda item: function(item, right), dtype)
    if _type(left) != "ndarray":
        return _each(right, lambda item: function(left, item), dtype)

    shape = _common_shape(_shape_of(left), _shape_of(right))
    step = function if len(shape) == 1 else lambda one, other: _paired(function, one, other, dtype)
    return _nest(_paired_rows(step, left, right, shape), dtype, shape[1:])


def _paired_rows(step, left, right, shape):
    if _is_repeated(left, shape):
        fixed = _repeated_part(left, shape)
        return _mapped(right._items(), lambda row: step(fixed, row))
    if _is_repeated(right, shape):
        fixed = _repeated_part(right, shape)
        return _mapped(left._items(), lambda row: step(row, fixed))
    return [step(one, other) for one, other in zip(left._items(), right._items())]


def _packed(operands):
    """An array of tuples, with an item of each operand. Without any array among them it is just one tuple."""
    packed = ()
    for operand in operands:
        packed = _paired(lambda first, last: (*first, last), packed, operand, "tuple")
    return packed


def _stretched(value, shape, dtype):
    """A new array of that shape, by broadcasting."""
    while len(_shape_of(value)) > len(shape) and len(value) == 1:
        value = value._items()[0]
    if _common_shape(_shape_of(value), shape) != shape:
        _raise("ValueError", f"values of the shape {_shape_of(value)} do not fit the shape {shape}")
    return _repeated_to(value, shape, dtype)


def _repeated_to(value, shape, dtype):
    if not shape:
        return value
    rest = shape[1:]
    if not _is_repeated(value, shape):
        return _nest([_repeated_to(part, rest, dtype) for part in value._items()], dtype, rest)
    part = _repeated_part(value, shape)
    return _nest([_repeated_to(part, rest, dtype) for _ in range(shape[0])], dtype, rest)


def _columns(rows, width):
    """Of lists. It keeps the long axis, which may be one of trials, clear of indexes."""
    if 0 < len(rows) < min(width, 100):
        return [list(column) for column in zip(*rows)]
    return [[row[index] for row in rows] for index in range(width)]


def _swapped(a):
    """With its first two axes exchanged. It is no view, but shares what lies below those."""
    dtype, rest = a._known_dtype(), a._row_shape()[1:]
    columns = _columns([row._items() for row in a._items()], a._row_shape()[0])
    return _nest([_nest(column, dtype, rest) for column in columns], dtype, (len(a), *rest))


def _reduced_along(a, axis, function, dtype):
    """The function makes one number of an array of one dimension."""
    if not a._row_shape():
        return function(a)
    if axis == 0:
        return _reduced_along(_swapped(a), 1, function, dtype)
    rows = _mapped(a._items(), lambda row: _bare(_reduced_along(row, axis - 1, function, dtype)))
    return _nest(rows, dtype, _replaced(a._row_shape(), axis - 1))


def _mapped_along(a, axis, function, dtype, length=None):
    """The function makes a new array of one dimension from another. `length` is for one that changes the length."""
    if not a._row_shape():
        return function(a)
    if axis == 0:
        return _swapped(_mapped_along(_swapped(a), 1, function, dtype, length))
    rows = _mapped(a._items(), lambda row: _mapped_along(row, axis - 1, function, dtype, length))
    return _nest(rows, dtype, a._row_shape() if length is None else _replaced(a._row_shape(), axis - 1, length))
