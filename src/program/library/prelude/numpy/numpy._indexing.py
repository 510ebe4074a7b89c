"""Reading and writing by any index but a single integer.

An index is brought to one *part* for each axis: an integer, a slice, `...` for the whole axis, or an array of integers.
"""

from numpy._creation import _as_array, _operand, asarray
from numpy._dtypes import _stored
from numpy._shapes import _common_shape, _copied, _each, _flat_items, _mapped, _packed, _shape_of, _stretched
from numpy._views import _cell, _cells, _gathered, _sliced, _with_axis


def _true_places(a):
    if a._row_shape():
        return [(index, *place) for index, row in enumerate(a._items()) for place in _true_places(row)]
    return [(index,) for index, item in enumerate(a._items()) if item]


def nonzero(a):
    a = asarray(a)
    if not a._row_shape():
        return (_array([index for index, item in enumerate(a._items()) if item], "int"),)
    places = _true_places(a)
    return tuple([_array([place[axis] for place in places], "int") for axis in range(len(_shape_of(a)))])


def flatnonzero(a):
    return nonzero(_as_array(a).flatten())[0]


def argwhere(a):
    a = asarray(a)
    return _nest([_array(list(place), "int") for place in _true_places(a)], "int", (len(_shape_of(a)),))


def _entry(given):
    kind = _type(given)
    if kind in ("int", "slice", "None", "ellipsis"):
        return _bare(given)
    if kind not in ("list", "tuple", "range", "ndarray"):
        _unsupported(f"a `{kind}` as an index into an array")

    picks = asarray(given)
    if kind != "ndarray" and 0 in _shape_of(picks):
        return _copied(picks, "int")
    if picks._dtype() in ("float", "str"):
        _raise("IndexError", "an array of indexes must hold integers or booleans")
    return picks


def _entries(index):
    return tuple([_entry(given) for given in index]) if _type(index) == "tuple" else (_entry(index),)


def _is_mask(entry):
    return _type(entry) == "ndarray" and entry._dtype() == "bool"


def _expect_fit(mask, shape):
    own = _shape_of(mask)
    if own != shape[: len(own)] and own != (0,):
        _raise("IndexError", f"a mask of the shape {own} does not fit an array of the shape {shape}")


def _axes_of_entry(entry):
    return 0 if entry is None or entry is ... else len(_shape_of(entry)) if _is_mask(entry) else 1


def _parts_of_entry(entry, shape):
    """For the axes that are left, which have that shape."""
    if _is_mask(entry):
        _expect_fit(entry, shape)
        return nonzero(entry)
    if _type(entry) == "ndarray":
        return (entry,)
    places = range(shape[0])[entry]
    return (places if _type(entry) == "int" else ... if places == range(shape[0]) else entry,)


def _is_span(part):
    return part is ... or _type(part) == "slice"


def _parts_of(entries, shape):
    """Also gives the axes of the result that None adds."""
    spare = len(shape) - sum([_axes_of_entry(entry) for entry in entries])
    if spare < 0 or len([entry for entry in entries if entry is ...]) > 1:
        _raise("IndexError", f"too many indexes for an array of the shape {shape}")

    parts, new_axes = (), ()
    for entry in entries:
        if entry is None:
            new_axes += (len([part for part in parts if _is_span(part)]) + len(new_axes),)
        else:
            parts += (...,) * spare if entry is ... else _parts_of_entry(entry, shape[len(parts) :])
    return parts + (...,) * (len(shape) - len(parts)), new_axes


def _spanned(parts, shape):
    return tuple([n if part is ... else len(range(n)[part]) for part, n in zip(parts, shape) if _is_span(part)])


def _rows_in(a, span):
    return a._items() if span is ... else a._items()[span]


def _view(a, parts, shape):
    """By integers and spans, with a result of that shape. Without any span it is a cell."""
    part, rest, row_shape = parts[0], parts[1:], shape[1:]
    if not a._row_shape():
        return a if part is ... else _sliced(a, part) if _is_span(part) else _cell(a, part)
    if not _is_span(part):
        return _view(a._items()[part], rest, shape)
    return _gathered([_view(row, rest, row_shape) for row in _rows_in(a, part)], a._known_dtype(), row_shape)


def _picked_view(a, parts, shape, spans_before):
    """By parts with arrays among them, whose common axes come after that many others in the result."""
    if spans_before == 0:
        return _view_of_picks(a, _packed(parts), shape)
    rows = [_picked_view(row, parts[1:], shape[1:], spans_before - 1) for row in _rows_in(a, parts[0])]
    return _nest(rows, a._known_dtype(), shape[1:])


def _view_of_picks(a, picks, shape):
    find = _view_of_picks if picks._row_shape() else _view
    return _gathered([find(a, pick, shape[1:]) for pick in picks._items()], a._dtype(), shape[1:])


def _picked(a, entries, parts):
    """The axes of the arrays stand where the arrays do if nothing lies between those, and otherwise in front."""
    common = ()
    for part in parts:
        common = _common_shape(common, _shape_of(part), "IndexError")
    places = [place for place, entry in enumerate(entries) if not _is_span(entry)]
    are_adjacent = places[-1] - places[0] == len(places) - 1
    before = [_is_span(part) for part in parts].index(False) if are_adjacent else 0
    spanned = _spanned(parts, _shape_of(a))
    return _picked_view(a, parts, spanned[:before] + common + spanned[before:], before)


def _has_arrays(entries):
    return "ndarray" in [_type(entry) for entry in entries]


def _view_by(a, entries):
    """The items that the index names, as a view or as one cell."""
    parts, new_axes = _parts_of(entries, _shape_of(a))
    if _has_arrays(entries):
        if new_axes:
            _unsupported("None together with arrays in one index")
        return _picked(a, entries, parts)

    view = _view(a, parts, _spanned(parts, _shape_of(a)))
    if _type(view) != "ndarray" and new_axes:
        view, new_axes = _array([view], a._dtype(), "cells"), new_axes[1:]
    if _type(view) != "ndarray" and len(entries) > len(parts):
        _unsupported("arrays of no dimension")
    for axis in new_axes:
        view = _with_axis(view, axis)
    return view


def _masked_items(a, mask):
    pairs = zip(a._items(), mask._items())
    if mask._row_shape():
        return [item for row, part in pairs for item in _masked_items(row, part)]
    return [item for item, is_kept in pairs if is_kept]


def _masked(a, mask):
    _expect_fit(mask, _shape_of(a))
    dtype, row_shape = a._known_dtype(), a._row_shape()[len(mask._row_shape()) :]
    items = _masked_items(a, mask)
    return _nest(_mapped(items, lambda row: _copied(row, dtype)) if row_shape else items, dtype, row_shape)


def _looked_up(a, picks):
    items = a._items()
    return _each(picks, lambda pick: items[pick], a._dtype() if picks._row_shape() else a._known_dtype())


def _selected(a, index):
    entries = _entries(index)
    if len(entries) == 1 and _is_mask(entries[0]):
        return _masked(a, entries[0])
    if len(entries) == 1 and _has_arrays(entries) and not a._row_shape():
        return _looked_up(a, entries[0])

    view = _view_by(a, entries)
    if _type(view) != "ndarray":
        return a._taken(_cell_value(view))
    return _copied(view, view._known_dtype()) if _has_arrays(entries) else view


def _store(base, place, value, dtype):
    if dtype != "str":
        base[place] = _stored(value, dtype)
    elif _type(value) == "str" and any(len(item) >= len(value) for item in base):
        base[place] = value
    else:
        _unsupported("storing this in an array of strings, which numpy would cut to their width")


def _writable(cell):
    if len(cell) != 2:
        _unsupported(
            "writing to the result of ravel(), reshape() or diagonal(), which may be a copy; call copy() on it"
        )
    return cell


def _assign(a, index, value):
    view, dtype = _view_by(a, _entries(index)), a._dtype()
    if _type(view) != "ndarray":
        return _store(*_writable(view), value, dtype)

    # All the values are read first, since they may be a view of the same items.
    values = _flat_items(_stretched(_operand(value), _shape_of(view), dtype))
    for cell, item in zip(_cells(view), values):
        base, place = _writable(cell)
        _store(base, place, item, dtype)


def _rearrange(a, items):
    """Gives the array its own items, in another order."""
    for cell, item in zip(_cells(a), items):
        base, place = _writable(cell)
        base[place] = item
