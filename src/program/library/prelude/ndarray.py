"""numpy's one-dimensional arrays.

An array holds bare numbers, and each becomes one of numpy's scalars as it is taken out. The dtype is one of these:

- "bool", "int", "float" or "str".
- "auto", for numbers that may be integers or floats. A whole fraction is an integer here, so `array([1, 2])` cannot be
  told from `array([1.0, 2.0])`. What would depend on the difference is refused.
- "unread", for an array that was made of a history, whose items are only looked at when the dtype is needed.
"""

from builtins import all as _builtin_all
from builtins import any as _builtin_any
from builtins import sum as _builtin_sum
from math import inf as _infinity
from random import shuffle as _shuffle_list

from numpy import _dtype_name
from numpy import asarray as _as_numpy

_NUMBERS = ("bool", "int", "auto", "float")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ON_BITS = ("<<", ">>", "&", "|", "^")


def _dtype(self):
    if self._known_dtype() != "unread":
        return self._known_dtype()

    base = self._base()
    items = [item for item, _ in _histogram(base)] if _is_history(base) else base
    dtypes = {_dtype_of_item(item) for item in items}
    if "bool" in dtypes and len(dtypes) > 1:
        # These would have to be converted. Reading them in order makes the history a list again.
        tuple(base)
    return _common_dtype(dtypes)


def _is_array_like(value):
    return _type(value) in ("ndarray", "list", "tuple", "range")


def _operand(value):
    return _as_numpy(value) if _is_array_like(value) else value


def _dtype_of(operand):
    return operand._dtype() if _type(operand) == "ndarray" else _dtype_of_item(operand)


def _mapped(items, function):
    if _is_history(items):
        return _tallied(items, [(function(item), count) for item, count in _histogram(items)])
    return _map_in_any_order(items, function)


def _common_length(operands):
    lengths = {len(operand) for operand in operands if _type(operand) == "ndarray"} - {1}
    if len(lengths) > 1:
        _raise("ValueError", f"arrays of {lengths.pop()} and {lengths.pop()} items cannot be combined")
    return lengths.pop() if lengths else 1


def _spread(operand, length):
    """Its items, with a single one repeated to that length."""
    items = operand._items() if _type(operand) == "ndarray" else [operand]
    return items if len(items) == length else items * length


def _can_compare(sign, first, second):
    """For dtypes that are not both of numbers."""
    if sign in ("==", "!="):
        return {first, second} <= {"None", "str", *_NUMBERS}
    return sign in _COMPARISONS and first == second == "str"


def _dtype_of_result(sign, first, second):
    if not (first in _NUMBERS and second in _NUMBERS) and not _can_compare(sign, first, second):
        _unsupported(f"`{sign}` between an array and anything but numbers")
    if sign in _COMPARISONS:
        return "bool"
    if sign == "-" and first == second == "bool":
        _raise("TypeError", "numpy does not subtract booleans")
    if sign == "**" and first == "bool":
        _unsupported("a power of an array of booleans, which may be an int8")
    return "float" if sign == "/" else _common_dtype((first, second))


def _combine(left, right, sign):
    left, right = _operand(left), _operand(right)
    if sign == "@":
        return _dot(left, right)

    dtype = _dtype_of_result(sign, _dtype_of(left), _dtype_of(right))
    if sign in _ON_BITS and "float" in [operand._dtype() for operand in (left, right) if _type(operand) == "ndarray"]:
        _raise("TypeError", f"`{sign}` does not apply to an array of floats")
    if _type(right) != "ndarray":
        return _array(_mapped(left._items(), lambda item: _apply(sign, item, right, dtype)), dtype)
    if _type(left) != "ndarray":
        return _array(_mapped(right._items(), lambda item: _apply(sign, left, item, dtype)), dtype)

    length = _common_length((left, right))
    return _array([_apply(sign, a, b, dtype) for a, b in zip(_spread(left, length), _spread(right, length))], dtype)


def _dot(left, right):
    if _type(left) != "ndarray" or _type(right) != "ndarray" or len(left) != len(right):
        _raise("ValueError", "`@` needs two arrays of the same length")
    products = _combine(left, right, "*")
    return products.any() if products._dtype() == "bool" else products.sum()


def _update(self, operand, sign):
    if sign == "@":
        _unsupported("`@=`")
    result = _combine(self, operand, sign)
    own, given = self._dtype(), result._dtype()
    if own == "bool" != given or (own == "int" and given == "float"):
        _raise("TypeError", f"`{sign}=` cannot change an array's dtype, which is {own}")
    if own == "auto" and given == "float":
        _unsupported(f"`{sign}=` with fractions on an array whose dtype= was not given")
    if own == "int" and not _builtin_all(_is_whole(item) for item in result._items()):
        _raise("TypeError", f"`{sign}=` cannot put fractions into an array of integers")
    if len(result) != len(self):
        _raise("ValueError", f"`{sign}=` cannot change the length of an array")
    self[:] = result
    return self


def _unary(self, sign):
    dtype = self._dtype()
    if dtype == "str" or (dtype == "float" if sign == "~" else dtype == "bool"):
        _raise("TypeError", f"`{sign}` does not apply to an array of dtype {dtype}")
    if sign == "~":
        return _array(_mapped(self._items(), lambda item: _apply("^", item, dtype == "bool" or -1, dtype)), dtype)
    return _array(_mapped(self._items(), lambda item: _apply("*", item, -1 if sign == "-" else 1, dtype)), dtype)


def _has_truth(self, wanted):
    if len(self) != 1:
        _raise("ValueError", "the truth of an array of several items is ambiguous; use .any() or .all()")
    return bool(self._items()[0]) == wanted


def _places(self, index):
    """The places in the underlying list that a slice, a mask or a list of indexes names."""
    places = range(len(self._base())) if self._range() is None else self._range()
    if _type(index) == "tuple" and len(index) == 1 and _type(index[0]) == "ndarray":
        index = index[0]
    if _type(index) == "slice":
        return places[index]
    if _type(index) not in ("list", "range", "ndarray"):
        _unsupported("this kind of index into an array, which has one dimension")
    if _type(index) == "list" and not index:
        return []

    picks = _as_numpy(index)
    if picks._dtype() in ("float", "str"):
        _raise("IndexError", "an array of indexes must hold integers or booleans")
    if picks._dtype() != "bool":
        return [places[pick] for pick in picks._items()]
    if len(picks) not in (0, len(places)):
        _raise("IndexError", f"a mask of {len(picks)} items does not fit an array of {len(places)}")
    return [place for place, is_picked in zip(places, picks._items()) if is_picked]


def _taken(self, item):
    """An item as the model gets it. One from a history may be a boolean to convert, or too wide."""
    is_unread = self._known_dtype() == "unread"
    return _scalar(item, self._dtype() if is_unread and _dtype_of_item(item) == "bool" else self._known_dtype())


def _get(self, index):
    base, index = self._base(), _bare(index)
    if _type(index) == "int":
        return self._taken(base[index if self._range() is None else self._range()[index]])
    if _type(index) == "slice":
        return _array(base, self._known_dtype(), self._places(index))
    return _array([base[place] for place in self._places(index)], self._known_dtype())


def _converted(value, dtype):
    value = _bare(value)
    if _type(value) not in ("bool", "int", "float"):
        _unsupported(f"making a number in an array of a `{_type(value)}`")
    if dtype == "bool":
        return bool(value)
    if dtype == "int" and not _is_whole(value):
        if _apply("==", value, _infinity, "bool") or _apply("==", value, -_infinity, "bool"):
            _unsupported("infinity in an array of integers")
        value = int(value)
    return _apply("+", value, 0, dtype)


def _store(self, place, value):
    base, dtype = self._base(), self._dtype()
    if dtype == "str":
        if _type(value) != "str" or _builtin_all(len(item) < len(value) for item in base):
            _unsupported("storing this in an array of strings, which numpy would cut to their width")
        base[place] = value
        return

    value = _converted(value, dtype)
    if dtype == "auto" and not _is_whole(value):
        _unsupported("storing this in an array whose dtype= was not given")
    base[place] = value


def _set(self, index, value):
    index = _bare(index)
    if _type(index) == "int":
        return self._store(index if self._range() is None else self._range()[index], value)

    places, value = self._places(index), _operand(value)
    values = _spread(value, len(places))[:] if _type(value) != "ndarray" or len(value) == 1 else value._items()[:]
    if len(values) != len(places):
        _raise("ValueError", f"{len(values)} values cannot be put in {len(places)} places")
    for place, item in zip(places, values):
        self._store(place, item)


def _replace_items(self, items):
    """With the same items in another order."""
    base = self._base()
    for place, item in zip(self._range(), items):
        base[place] = item


def _shuffle(self):
    items = self._items()
    _shuffle_list(items)
    if self._range() is not None:
        self._replace_items(items)


def _attribute_size(self):
    return len(self)


def _attribute_shape(self):
    return (len(self),)


def tolist(self):
    if self._known_dtype() == "unread":
        return [_bare(item) for item in self._items()]
    return list(self._items())


def copy(self):
    return _array(list(self._items()), self._known_dtype())


def astype(self, dtype):
    name = _dtype_name(dtype)
    if name == self._known_dtype() or (name == "float" and self._known_dtype() in ("int", "auto")):
        return _array(list(self._items()), name)
    return _array(_mapped(self._items(), lambda item: _converted(item, name)), name)


def fill(self, value):
    if _is_array_like(value):
        _unsupported("filling an array with a sequence")
    self[:] = value


def sort(self):
    if self._range() is None:
        self._base().sort()
    else:
        self._replace_items(sorted(self._items()))


def _dtype_of_totals(self):
    dtype = self._known_dtype()
    if dtype == "str":
        _unsupported("arithmetic on an array of strings")
    return "int" if dtype == "bool" else "auto" if dtype == "unread" else dtype


def sum(self):
    dtype = self._dtype_of_totals()
    return _scalar(_apply("+", _builtin_sum(self._items()), 0, dtype), dtype)


def _sum(self):
    """The built-in sum(), which starts from Python's 0."""
    return self.sum() if _is_history(self._base()) or len(self) > 0 else 0


def mean(self):
    self._dtype_of_totals()
    return _scalar(_apply("/", _builtin_sum(self._items()), len(self), "float"), "float")


def any(self):
    return _scalar(_builtin_any(self._items()), "bool")


def all(self):
    return _scalar(_builtin_all(self._items()), "bool")


def _extreme_item(self, largest):
    return _pick_extreme((self._items(),), largest, None, _MISSING)


def max(self):
    self._dtype_of_totals()
    return self._taken(self._extreme_item(True))


def min(self):
    self._dtype_of_totals()
    return self._taken(self._extreme_item(False))


def argmax(self):
    return _scalar(self._items().index(self._extreme_item(True)), "int")


def argmin(self):
    return _scalar(self._items().index(self._extreme_item(False)), "int")


def prod(self):
    dtype = self._dtype_of_totals()
    total = 1
    for item in self._items():
        total = _apply("*", total, item, dtype)
    return _scalar(total, dtype)


def cumsum(self):
    dtype = self._dtype_of_totals()
    totals = []
    total = 0
    for item in self._items():
        total = _apply("+", total, item, dtype)
        totals.append(total)
    return _array(totals, dtype)
