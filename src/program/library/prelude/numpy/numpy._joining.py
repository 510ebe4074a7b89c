"""New arrays from the parts of others."""

from numpy._creation import _array_of, _as_array, asarray
from numpy._dtypes import _integer, _stored
from numpy._shapes import (
    _axis_of,
    _copied,
    _flattened,
    _length_of,
    _mapped_along,
    _replaced,
    _shape_of,
    _stretched,
    _swapped,
)
from numpy._views import _with_axis


def _arrays(arrays, convert):
    if _type(arrays) not in ("list", "tuple", "ndarray"):
        _unsupported(f"joining the arrays of a `{_type(arrays)}`")
    if len(arrays) == 0:
        _raise("ValueError", "there are no arrays to join")
    return [convert(each) for each in arrays]


def _joined(parts, axis, dtype, shape):
    if axis > 0:
        groups = zip(*[part._items() for part in parts])
        return _nest([_joined(group, axis - 1, dtype, shape[1:]) for group in groups], dtype, shape[1:])
    items = []
    for part in parts:
        items.extend(_copied(part, dtype)._items())
    return _nest(items, dtype, shape[1:])


def concatenate(arrays, axis=0):
    parts = _arrays(arrays, asarray)
    dtype = _common_dtype([part._dtype() for part in parts])
    if axis is None:
        return _joined([_flattened(part) for part in parts], 0, dtype, ())

    axis, shapes = _axis_of(parts[0], axis), [_shape_of(part) for part in parts]
    if len({(len(shape), _replaced(shape, axis)) for shape in shapes}) > 1:
        _raise("ValueError", "arrays that are joined must have the same shape along their other axes")
    return _joined(parts, axis, dtype, _replaced(shapes[0], axis, sum([shape[axis] for shape in shapes])))


def append(arr, values, axis=None):
    if axis is not None:
        return concatenate((arr, values), axis)
    arr, values = _flattened(_as_array(arr)), _flattened(_as_array(values))
    return _joined((arr, values), 0, _common_dtype((arr._dtype(), values._dtype())), ())


def _with_first_axis_at(a, axis):
    if axis == 0:
        return a
    a = _swapped(a)
    first, *rest = a._row_shape()
    rows = [_with_first_axis_at(row, axis - 1) for row in a._items()]
    return _nest(rows, a._known_dtype(), (*rest[: axis - 1], first, *rest[axis - 1 :]))


def stack(arrays, axis=0):
    whole = _array_of(_arrays(arrays, lambda each: each))
    return _with_first_axis_at(whole, _axis_of(whole, axis))


def hstack(tup):
    parts = _arrays(tup, _as_array)
    return concatenate(parts, 1 if parts[0]._row_shape() else 0)


def vstack(tup):
    return concatenate([part if part._row_shape() else _with_axis(part, 0) for part in _arrays(tup, _as_array)])


def column_stack(tup):
    parts = _arrays(tup, _as_array)
    if not any(part._row_shape() for part in parts):
        return stack(parts, 1)
    return concatenate([part if part._row_shape() else _with_axis(part, 1) for part in parts], 1)


def _line_and_axis(a, axis):
    a = _as_array(a)
    return (_flattened(a), 0) if axis is None else (a, _axis_of(a, axis))


def _by_places(a, axis, places):
    """With the items at these places of each line along the axis."""
    dtype = a._dtype()

    def picked(line):
        items = line._items()
        return _array([items[place] for place in places], dtype)

    return _mapped_along(a, axis, picked, dtype, len(places))


def repeat(a, repeats, axis=None):
    a, axis = _line_and_axis(a, axis)
    length, counts = _shape_of(a)[axis], [_length_of(count) for count in _as_array(repeats)._items()]
    if len(counts) not in (1, length):
        _raise("ValueError", "repeat() needs one count, or one for each item")
    counts = counts * length if len(counts) == 1 else counts
    return _by_places(a, axis, [place for place, count in enumerate(counts) for _ in range(count)])


def _tiled(a, counts):
    dtype, shape = a._dtype(), tuple([length * count for length, count in zip(_shape_of(a), counts)])
    if not a._row_shape():
        return _array(a._items() * counts[0], dtype)
    return _nest([_tiled(row, counts[1:]) for _ in range(counts[0]) for row in a._items()], dtype, shape[1:])


def tile(A, reps):
    a, counts = _as_array(A), tuple([_length_of(count) for count in _as_array(reps)._items()])
    while len(_shape_of(a)) < len(counts):
        a = _with_axis(a, 0)
    return _tiled(a, (1,) * (len(_shape_of(a)) - len(counts)) + counts)


def delete(arr, obj, axis=None):
    a, axis = _line_and_axis(arr, axis)
    places = range(_shape_of(a)[axis])
    if _type(obj) not in ("int", "slice", "list", "tuple", "range", "ndarray"):
        _unsupported(f"delete() at a `{_type(obj)}`")
    dropped = _array(list(places), "int")[list(obj) if _type(obj) == "tuple" else obj]
    dropped = tuple(_flattened(_as_array(dropped))._items())
    return _by_places(a, axis, [place for place in places if place not in dropped])


def insert(arr, obj, values, axis=None):
    a, axis = _line_and_axis(arr, axis)
    place, dtype, length = _integer(obj, "the place for insert()"), a._dtype(), _shape_of(a)[axis]
    if not -length <= place <= length:
        _raise("IndexError", f"there is no place {place} among {length} items")

    values = _as_array(values)
    if dtype == "str" or values._row_shape() or len(a._row_shape()) > 1:
        _unsupported("insert() of text or of several rows, or in more than two dimensions")
    values = _array([_stored(item, dtype) for item in values._items()], dtype)
    if not a._row_shape():
        return concatenate((a[:place], values, a[place:]))

    rows = a if axis == 0 else _swapped(a)
    row = _stretched(values, (1, *rows._row_shape()), dtype)
    result = concatenate((rows[:place], row, rows[place:]))
    return result if axis == 0 else _swapped(result)
