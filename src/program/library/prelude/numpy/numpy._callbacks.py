"""What calls a function of the model's, which may draw. numpy takes the dtype from the first result."""

from numpy._creation import _array_of, _operand, asarray
from numpy._dtypes import _dtype_name, _dtype_of, _stored
from numpy._shapes import _axis_of, _packed, _size_of, _swapped
from numpy._summaries import _distinct
from numpy._views import transpose


def _result(value):
    """The function may give the same array each time, with other items."""
    return asarray(value).copy() if _type(value) in ("ndarray", "list", "tuple", "range") else value


def apply_along_axis(func1d, axis, arr, *args, **kwargs):
    arr = asarray(arr)
    axis = _axis_of(arr, axis)
    if len(arr._row_shape()) != 1 or _size_of(arr) == 0:
        _unsupported("apply_along_axis() on anything but a matrix with items")

    results = [_result(func1d(line, *args, **kwargs)) for line in (arr if axis == 1 else transpose(arr))._items()]
    dtypes = _distinct(results, _dtype_of)
    if "str" in dtypes or (len(dtypes) > 1 and _dtype_of(results[0]) != "float"):
        _unsupported("apply_along_axis() with results that numpy may cut to the type of the first")
    result = _array_of(results)
    if len(result._row_shape()) > 1:
        _unsupported("apply_along_axis() with a function that gives a matrix")
    return _swapped(result) if axis == 0 and result._row_shape() else result


def _called(function, packed, dtype):
    if packed._row_shape():
        return _nest([_called(function, row, dtype) for row in packed._items()], dtype, packed._row_shape())
    return _array([_stored(function(*_bare_items(arguments)), dtype) for arguments in packed._items()], dtype)


def _first_result(function, operands):
    """numpy makes this call only for its type, and with its own scalars."""
    if any(_type(operand) == "ndarray" and _size_of(operand) == 0 for operand in operands):
        _raise("ValueError", "vectorize() needs otypes= for an empty array")
    return function(*[_first_item(operand) for operand in operands])


def _first_item(operand):
    return operand[(0,) * operand.ndim] if _type(operand) == "ndarray" else asarray([operand])[0]


def vectorize(pyfunc, otypes=None):
    if otypes is not None and (_type(otypes) == "str" or len(otypes) != 1):
        _unsupported("otypes= other than a list of one dtype")

    def vectorized(*arguments):
        operands = [_operand(argument) for argument in arguments]
        packed = _packed(operands)
        if _type(packed) != "ndarray":
            _unsupported("calling a vectorized function without an array")
        dtype = _dtype_of_item(_first_result(pyfunc, operands)) if otypes is None else _dtype_name(otypes[0])
        return _called(pyfunc, packed, _common_dtype((dtype,)))

    return vectorized
