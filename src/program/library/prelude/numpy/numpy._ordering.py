"""What depends on the order of the items along an axis."""

from numpy._creation import _as_array, _operand, asarray
from numpy._dtypes import _dtype_of, _dtype_of_numbers, _integer
from numpy._elementwise import _of_items
from numpy._shapes import _axis_of, _copied, _flat_items, _flattened, _mapped_along, _shape_of
from numpy._summaries import _members
from numpy._views import _folded


def _along(a, axis, function, dtype):
    return function(_flattened(a)) if axis is None else _mapped_along(a, _axis_of(a, axis), function, dtype)


def sort(a, axis=-1, kind=None):
    a = asarray(a)
    dtype = a._dtype()
    return _along(a, axis, lambda line: _array(sorted(line._items()), dtype), dtype)


def _ranking(line, is_stable):
    items = line._items()
    order = sorted(range(len(items)), key=lambda index: items[index])
    if not is_stable and any(items[one] == items[other] for one, other in zip(order, order[1:])):
        _unsupported('argsort() of equal items, whose order depends on the processor, without kind="stable"')
    return _array(order, "int")


def argsort(a, axis=-1, kind=None, *, stable=None):
    return _along(asarray(a), axis, lambda line: _ranking(line, stable or kind in ("stable", "mergesort")), "int")


def _place_among(ordered, item, is_after_equals):
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        if ordered[middle] <= item if is_after_equals else ordered[middle] < item:
            low = middle + 1
        else:
            high = middle
    return low


def searchsorted(a, v, side="left"):
    a, v = asarray(a), _operand(v)
    ordered = tuple(a._items())
    if a._row_shape() or side not in ("left", "right") or any(x > y for x, y in zip(ordered, ordered[1:])):
        _unsupported("searchsorted() or digitize() in anything but one rising row")
    _common_dtype((a._dtype(), _dtype_of(v)))
    return _of_items(lambda item: _place_among(ordered, item, side == "right"), v, "int")


def digitize(x, bins, right=False):
    return searchsorted(bins, x, "left" if right else "right")


def _differences(line, dtype):
    items, sign = line._items(), "!=" if dtype == "bool" else "-"
    return _array([_apply(sign, later, earlier, dtype) for earlier, later in zip(items, items[1:])], dtype)


def diff(a, n=1, axis=-1):
    a = asarray(a)
    axis, dtype = _axis_of(a, axis), _dtype_of_numbers(a)
    if _integer(n, "the order of diff()") < 1:
        _unsupported("diff() of an order below 1")
    for _ in range(n):
        a = _mapped_along(a, axis, lambda line: _differences(line, dtype), dtype, max(_shape_of(a)[axis] - 1, 0))
    return a


def _rolled(line, shift):
    items = line._items()
    cut = -shift % max(len(items), 1)
    return _array(items[cut:] + items[:cut], line._dtype())


def roll(a, shift, axis=None):
    a, shift = asarray(a), _integer(shift, "the shift of roll()")
    result = _along(a, axis, lambda line: _rolled(line, shift), a._dtype())
    return _copied(_folded(result, _shape_of(a)), a._dtype()) if axis is None else result


def _filtered_members(these, those, are_shared, dtype):
    others = tuple(_flat_items(those))
    kept = [item for item in _members(_flat_items(these)) if (item in others) == are_shared]
    return _copied(_array(kept, these._dtype()), dtype)


def intersect1d(ar1, ar2):
    ar1, ar2 = _as_array(ar1), _as_array(ar2)
    return _filtered_members(ar1, ar2, True, _common_dtype((ar1._dtype(), ar2._dtype())))


def setdiff1d(ar1, ar2):
    ar1, ar2 = _as_array(ar1), _as_array(ar2)
    if len(ar2) > 0:
        _common_dtype((ar1._dtype(), ar2._dtype()))
    return _filtered_members(ar1, ar2, False, ar1._dtype())
