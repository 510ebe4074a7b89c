"""Arrays that share the items of another, in a new shape. See containers/arrays.h for cells."""

from math import prod

from numpy._creation import _as_array, asarray
from numpy._dtypes import _integer
from numpy._shapes import _axis_of, _columns, _given_axis, _given_shape, _mapped, _replaced, _shape_of, _size_of


def _own_places(a):
    return range(len(a._base())) if a._places() is None else a._places()


def _cell(a, index):
    return a._base()[index] if a._places() == "cells" else (a._base(), _own_places(a)[index])


def _cells(a):
    """Of all its items, in order."""
    if a._row_shape():
        return [cell for row in a._items() for cell in _cells(row)]
    base = a._base()
    return base if a._places() == "cells" else [(base, place) for place in _own_places(a)]


def _values_of_cells(a):
    return _map_in_any_order(a._base(), _cell_value)


def _gathered(parts, dtype, row_shape):
    """From rows, or else from cells."""
    return _nest(parts, dtype, row_shape) if row_shape else _array(parts, dtype, "cells")


def _sliced(a, piece):
    if a._row_shape() or a._places() == "cells":
        return _gathered(a._base()[piece], a._known_dtype(), a._row_shape())
    return _array(a._base(), a._known_dtype(), _own_places(a)[piece])


def _with_axis(a, axis):
    """With a new axis of length 1 there."""
    dtype, shape = a._dtype(), _shape_of(a)
    if axis == 0:
        return _nest([a], dtype, shape)
    if a._row_shape():
        rows = _mapped(a._items(), lambda row: _with_axis(row, axis - 1))
    else:
        rows = [_array([cell], dtype, "cells") for cell in _cells(a)]
    return _nest(rows, dtype, (*shape[1:axis], 1, *shape[axis:]))


def _with_axis_first(a, axis):
    if axis == 0:
        return a
    dtype, shape = a._known_dtype(), _shape_of(a)
    rest = _replaced(shape, axis)[1:]
    rows = [_with_axis_first(row, axis - 1) for row in a._items()]
    columns = _columns([row._items() if rest else _cells(row) for row in rows], shape[axis])
    return _nest([_gathered(column, dtype, rest) for column in columns], dtype, (shape[0], *rest))


def _transposed(a, order):
    if len(order) == 1:
        return a
    shape, first = _shape_of(a), order[0]
    rest = tuple([axis - 1 if axis > first else axis for axis in order[1:]])
    rows = [_transposed(row, rest) for row in _with_axis_first(a, first)._items()]
    return _nest(rows, a._known_dtype(), tuple([shape[axis] for axis in order[1:]]))


def transpose(a, axes=None):
    a = asarray(a)
    dimensions = len(a._row_shape()) + 1
    order = tuple(range(dimensions)[::-1]) if axes is None else tuple([_axis_of(a, axis) for axis in axes])
    if sorted(order) != list(range(dimensions)):
        _raise("ValueError", "transpose() needs each axis once")
    return _transposed(a, order)


def swapaxes(a, axis1, axis2):
    a = asarray(a)
    first, second = _axis_of(a, axis1), _axis_of(a, axis2)
    return transpose(a, [{first: second, second: first}.get(axis, axis) for axis in range(len(_shape_of(a)))])


def expand_dims(a, axis):
    a = asarray(a)
    return _with_axis(a, _given_axis(axis, len(a._row_shape()) + 2))


def _flipped(a, axes):
    if a._row_shape():
        below = tuple([axis - 1 for axis in axes])
        a = _nest([_flipped(row, below) for row in a._items()], a._known_dtype(), a._row_shape())
    return a[::-1] if 0 in axes else a


def flip(m, axis=None):
    m = asarray(m)
    return _flipped(m, range(len(m._row_shape()) + 1) if axis is None else (_axis_of(m, axis),))


def fliplr(m):
    return flip(m, 1)


def flipud(m):
    return flip(m, 0)


def diagonal(a, offset=0):
    """numpy's view of it cannot be written to."""
    a, offset = asarray(a), _integer(offset, "the offset of a diagonal")
    if len(a._row_shape()) != 1:
        _unsupported("a diagonal of anything but a matrix")
    places = [(row, row + offset) for row in range(len(a)) if 0 <= row + offset < a._row_shape()[0]]
    return _in_doubt([_cell(a._items()[row], column) for row, column in places], a._known_dtype())


def _in_doubt(cells, dtype):
    return _array([(cell[0], cell[1], _cell_value(cell)) for cell in cells], dtype, "cells")


def ravel(a):
    """Whether numpy copies depends on how the items lie in its memory, which is not kept here."""
    if _type(a) != "ndarray":
        return _as_array(a).flatten()
    return _in_doubt(_cells(a), a._dtype())


def _folded(a, shape):
    """From one dimension, for which numpy never copies."""
    if len(shape) == 1:
        return a
    step = prod(shape[1:])
    rows = [_folded(a[index * step : (index + 1) * step], shape[1:]) for index in range(shape[0])]
    return _nest(rows, a._dtype(), shape[1:])


def _shape_for(size, shape):
    lengths = [_integer(length, "a length") for length in (shape if _type(shape) in ("tuple", "list") else (shape,))]
    known = prod([length for length in lengths if length >= 0])
    missing = len([length for length in lengths if length < 0])
    if missing > 1 or (known != size if missing == 0 else known == 0 or size % known != 0):
        _raise("ValueError", f"{size} items cannot take the shape {tuple(lengths)}")
    return _given_shape([length if length >= 0 else size // known for length in lengths])


def reshape(a, shape):
    a = _as_array(a)
    shape = _shape_for(_size_of(a), shape)
    if shape == _shape_of(a):
        return a
    if a._row_shape():
        return _folded(ravel(a), shape)
    return _with_axis(a, 1) if shape == (len(a), 1) else _folded(a, shape)


def squeeze(a):
    a = asarray(a)
    if _size_of(a) == 1:
        _unsupported("arrays of no dimension")
    return _squeezed(a)


def _squeezed(a):
    for axis, length in enumerate(_shape_of(a)):
        if length == 1:
            return _squeezed(_with_axis_first(a, axis)._items()[0])
    return a
