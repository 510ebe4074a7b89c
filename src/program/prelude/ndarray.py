"""numpy's one-dimensional arrays.

The dtype is "int", "float", "bool" or "auto". Since a whole fraction is an integer here, an array that was given no
dtype cannot tell whether numpy would have made it one of integers, and refuses what would depend on that.
"""

from builtins import all as _builtin_all
from builtins import any as _builtin_any
from builtins import sum as _builtin_sum

from numpy import _dtype_name


def _one(sign, a, b, dtype):
    if _type(a) == "bool" and _type(b) == "bool" and sign in ("+", "-", "*"):
        if sign == "-":
            _raise("TypeError", "numpy does not subtract booleans")
        return a or b if sign == "+" else a and b
    return _apply(sign, a, b, dtype != "float")


def _mapped(items, function):
    if _is_history(items):
        return _tallied(items, [(function(item), count) for item, count in _histogram(items)])
    return _map_in_any_order(items, function)


def _as_items(operand):
    """The list, or None for a single value."""
    if _type(operand) == "ndarray":
        return operand._items()
    return list(operand) if _type(operand) in ("list", "tuple", "range") else None


def _combine(left, right, sign):
    if sign == "@":
        return _combine(left, right, "*").sum()

    is_float = _builtin_any(_type(operand) == "ndarray" and operand._dtype() == "float" for operand in (left, right))
    dtype = "bool" if sign in ("<", "<=", ">", ">=", "==", "!=") else "float" if is_float or sign == "/" else "auto"
    these, those = _as_items(left), _as_items(right)

    if those is None:
        return _array(_mapped(these, lambda item: _one(sign, item, right, dtype)), dtype)
    if these is None:
        return _array(_mapped(those, lambda item: _one(sign, left, item, dtype)), dtype)

    if len(these) != len(those):
        if len(these) != 1 and len(those) != 1:
            _raise("ValueError", f"arrays of {len(these)} and {len(those)} items cannot be combined")
        these, those = (these * len(those), those) if len(these) == 1 else (these, those * len(these))
    return _array([_one(sign, a, b, dtype) for a, b in zip(these, those)], dtype)


def _update(self, operand, sign):
    result = _combine(self, operand, sign)
    if self._dtype() == "int" and (sign == "/" or not _builtin_all(_is_whole(item) for item in result)):
        _raise("TypeError", f"`{sign}=` cannot put fractions into an array of integers")
    self[:] = result
    return self


def _unary(self, sign):
    if sign == "~":
        return _array(_mapped(self._items(), lambda item: not item if _type(item) == "bool" else ~item), self._dtype())
    return _combine(self, -1 if sign == "-" else 1, "*")


def _has_truth(self, wanted):
    if len(self) != 1:
        _raise("ValueError", "the truth of an array of several items is ambiguous; use .any() or .all()")
    return bool(self[0]) == wanted


def _places(self, index):
    """The places in the underlying list that a slice, a mask or a list of indexes names."""
    places = range(len(self._base())) if self._range() is None else self._range()
    if _type(index) == "slice":
        return places[index]
    if _type(index) == "tuple":
        _unsupported("arrays of more than one dimension")

    picks = list(index)
    if not picks or _type(picks[0]) != "bool":
        return [places[pick] for pick in picks]
    if len(picks) != len(places):
        _raise("IndexError", f"a mask of {len(picks)} items does not fit an array of {len(places)}")
    return [place for place, is_picked in zip(places, picks) if is_picked]


def _get(self, index):
    base = self._base()
    if _type(index) == "int":
        return base[index if self._range() is None else self._range()[index]]
    if _type(index) == "slice":
        return _array(base, self._dtype(), self._places(index))
    return _array([base[place] for place in self._places(index)], self._dtype())


def _converted(value, dtype):
    return int(value) if dtype == "int" else bool(value) if dtype == "bool" else value + 0


def _store(self, place, value):
    base, dtype = self._base(), self._dtype()
    if dtype == "auto" and _type(base[place]) == "bool":
        dtype = "bool"
    if (
        dtype == "auto"
        and _type(value) != "int"
        and _type(value) != "bool"
        and _builtin_all(_is_whole(item) for item in base)
    ):
        _unsupported("storing this in an array whose dtype= was not given")
    base[place] = value if dtype == "int" and _type(value) == "int" else _converted(value, dtype)


def _set(self, index, value):
    if _type(index) == "int":
        return self._store(index if self._range() is None else self._range()[index], value)

    places, values = self._places(index), _as_items(value)
    values = [value] * len(places) if values is None else values * len(places) if len(values) == 1 else values[:]
    if len(values) != len(places):
        _raise("ValueError", f"{len(values)} values cannot be put in {len(places)} places")
    for place, item in zip(places, values):
        self._store(place, item)


def _size(self):
    return len(self)


def _shape(self):
    return (len(self),)


def tolist(self):
    return list(self._items())


def copy(self):
    return _array(self.tolist(), self._dtype())


def astype(self, dtype):
    name = _dtype_name(dtype)
    return _array(_mapped(self._items(), lambda item: _converted(item, name)), name)


def fill(self, value):
    self[:] = value


def sort(self):
    self[:] = sorted(self)


def sum(self):
    return _apply("+", _builtin_sum(self._items()), 0, self._dtype() != "float")


def mean(self):
    return _apply("/", _builtin_sum(self._items()), len(self), False)


def any(self):
    return _builtin_any(self._items())


def all(self):
    return _builtin_all(self._items())


def max(self):
    return _pick_extreme((self._items(),), True, None, _MISSING)


def min(self):
    return _pick_extreme((self._items(),), False, None, _MISSING)


def argmax(self):
    return self.tolist().index(self.max())


def argmin(self):
    return self.tolist().index(self.min())


def prod(self):
    total = 1
    for item in self:
        total = _apply("*", total, item, self._dtype() != "float")
    return total


def cumsum(self):
    totals = []
    total = 0
    for item in self:
        total = _apply("+", total, item, self._dtype() != "float")
        totals.append(total)
    return _array(totals, "float" if self._dtype() == "float" else "auto")
