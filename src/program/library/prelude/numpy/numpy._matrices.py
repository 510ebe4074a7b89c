"""Products of vectors and matrices."""

from numpy._creation import _as_array, _operand, asarray
from numpy._dtypes import _converted, _dtype_of_numbers
from numpy._shapes import _flattened, _mapped, _shape_of, _swapped
from numpy._views import _with_axis, diagonal


def _product(left, right, dtype):
    """The rows of the left with the rows of the right."""
    if left._row_shape():
        row_shape = _shape_of(right)[:-1]
        return _nest(_mapped(left._items(), lambda row: _product(row, right, dtype)), dtype, row_shape)
    if right._row_shape():
        return _array(_mapped(right._items(), lambda row: _product(left, row, dtype)), dtype)
    products = [_apply("*", one, other, dtype) for one, other in zip(left._items(), right._items())]
    return any(products) if dtype == "bool" else _apply("+", sum(products), 0, dtype)


def matmul(x1, x2):
    left, right = _operand(x1), _operand(x2)
    if len(_shape_of(left)) > 2 or len(_shape_of(right)) > 2:
        _unsupported("a product of arrays of more than two dimensions")
    if not _shape_of(left) or _shape_of(left)[-1:] != _shape_of(right)[:1]:
        _raise("ValueError", f"arrays of the shapes {_shape_of(left)} and {_shape_of(right)} have no product")

    dtype = _common_dtype((_dtype_of_numbers(left), _dtype_of_numbers(right)))
    result = _product(left, _swapped(right) if right._row_shape() else right, dtype)
    return result if _type(result) == "ndarray" else _scalar(result, dtype)


def dot(a, b):
    a, b = _operand(a), _operand(b)
    if _shape_of(a) and _shape_of(b):
        return matmul(a, b)
    result = _as_array(a) * _as_array(b)
    return result if _shape_of(a) or _shape_of(b) else result[0]


def outer(a, b):
    return _with_axis(_flattened(_as_array(a)), 1) * _flattened(_as_array(b))


def trace(a, offset=0):
    return diagonal(a, offset).sum()


def diag(v, k=0):
    v = asarray(v)
    if v._row_shape():
        return diagonal(v, k)
    if k != 0:
        _unsupported("a matrix with a diagonal other than the main one")
    dtype, places = _dtype_of_numbers(v), range(len(v))
    rows = [_array([_converted(v[row] if row == column else 0, dtype) for column in places], dtype) for row in places]
    return _nest(rows, dtype, (len(v),))
