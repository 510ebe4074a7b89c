"""The methods of numpy's arrays, and what the machine calls for their operators. See containers/arrays.h.

An array holds bare numbers, and each becomes one of numpy's scalars as it is taken out.
"""

from builtins import all as _builtin_all
from random import shuffle as _shuffle_list

from numpy._creation import astype
from numpy._dtypes import _is_array_like
from numpy._elementwise import _combine, _unary, clip, round
from numpy._indexing import _assign, _rearrange, _selected, _store, _writable, nonzero
from numpy._joining import repeat
from numpy._matrices import dot, trace
from numpy._ordering import argsort, searchsorted
from numpy._ordering import sort as _sorted
from numpy._reductions import _sum, all, any, argmax, argmin, cumprod, cumsum, max, mean, min, prod, sum
from numpy._shapes import _axis_of, _copied, _flat_items, _flattened, _mapped, _shape_of, _size_of
from numpy._statistics import std, var
from numpy._views import _cell, _sliced, diagonal, ravel, squeeze, swapaxes
from numpy._views import reshape as _reshaped
from numpy._views import transpose as _transposed


def _dtype(self):
    if self._known_dtype() != "unread":
        return self._known_dtype()

    base = self._base()
    items = [item for item, _ in _histogram(base)] if _is_history(base) else base
    dtypes = {_dtype_of_item(item) for item in items}
    if ("bool" in dtypes and len(dtypes) > 1) or not dtypes <= {"bool", "auto", "float", "str"}:
        # These would have to be converted, or are rows. Reading them in order makes the history a list again.
        len(tuple(base))
    return _common_dtype(dtypes)


def _taken(self, item):
    """An item as the model gets it. One from a history may be a boolean to convert, or too wide."""
    is_unread = self._known_dtype() == "unread"
    return _scalar(item, self._dtype() if is_unread and _dtype_of_item(item) == "bool" else self._known_dtype())


def _is_row_and_column(self, index):
    return (
        _type(index) == "tuple"
        and len(index) == 2
        and _type(index[0]) == _type(index[1]) == "int"
        and self._row_shape()
    )


def _get(self, index):
    index = _bare(index)
    if _type(index) == "int":
        return self._taken(self._base()[index] if self._places() is None else _cell_value(_cell(self, index)))
    if _type(index) == "slice":
        return _sliced(self, index)
    return self._base()[_bare(index[0])][index[1]] if self._is_row_and_column(index) else _selected(self, index)


def _set(self, index, value):
    index = _bare(index)
    if _type(index) == "int" and not self._row_shape():
        if self._places() is None:
            return _store(self._base(), index, value, self._dtype())
        return _store(*_writable(_cell(self, index)), value, self._dtype())
    if self._is_row_and_column(index):
        return self._base()[_bare(index[0])]._set(index[1], value)
    return _assign(self, index, value)


def _update(self, operand, sign):
    if sign == "@":
        _unsupported("`@=`")
    result = _combine(self, operand, sign)
    own, given = self._dtype(), result._dtype()
    if own == "bool" != given or (own == "int" and given == "float"):
        _raise("TypeError", f"`{sign}=` cannot change an array's dtype, which is {own}")
    if own == "auto" and given == "float":
        _unsupported(f"`{sign}=` with fractions on an array whose dtype= was not given")
    if _is_narrow(own) and given != own and (given != "int" or own.startswith("u")):
        _unsupported(f"`{sign}=` with another dtype on an array of small integers")
    if own == "int" and not _builtin_all(_is_whole(item) for item in _flat_items(result)):
        _raise("TypeError", f"`{sign}=` cannot put fractions into an array of integers")
    if _shape_of(result) != _shape_of(self):
        _raise("ValueError", f"`{sign}=` cannot change the shape of an array")
    self[:] = result
    return self


def _has_truth(self, wanted):
    if _size_of(self) != 1:
        _raise("ValueError", "the truth of an array of several items is ambiguous; use .any() or .all()")
    return bool(_flat_items(self)[0]) == wanted


def _holds(self, item, wanted):
    return bool(any(self == item)) == wanted


def _shuffle(self):
    if self._row_shape():
        _unsupported("random.shuffle() on the rows of an array, which loses some of them; numpy has its own shuffle()")
    items = self._items()
    _shuffle_list(items)
    if self._places() is not None:
        _rearrange(self, items)


def _attribute_size(self):
    return _size_of(self)


def _attribute_shape(self):
    return _shape_of(self)


def _attribute_ndim(self):
    return len(self._row_shape()) + 1


def _attribute_T(self):
    return _transposed(self)


def _attribute_dtype(self):
    if self._dtype() == "str":
        _unsupported("the dtype of an array of strings")
    return _array([], self._dtype(), "dtype")


def tolist(self):
    if self._row_shape():
        return _mapped(self._items(), tolist)
    if self._known_dtype() == "unread":
        return [_bare(item) for item in self._items()]
    return list(self._items())


def item(self):
    if _size_of(self) != 1:
        _raise("ValueError", "item() needs an array of one item")
    return _bare(_flattened(self)[0])


def copy(self):
    return _copied(self, self._known_dtype())


def flatten(self):
    return _flattened(self) if self._row_shape() else copy(self)


def reshape(self, shape, *more):
    return _reshaped(self, (shape, *more) if more else shape)


def transpose(self, axes=None, *more):
    return _transposed(self, (axes, *more) if _type(axes) == "int" else axes)


def fill(self, value):
    if _is_array_like(value):
        _unsupported("filling an array with a sequence")
    self[:] = value


def sort(self, axis=-1, kind=None):
    axis = _axis_of(self, axis)
    if self._places() is None and not self._row_shape():
        self._base().sort()
    else:
        _rearrange(self, _flat_items(_sorted(self, axis)))
