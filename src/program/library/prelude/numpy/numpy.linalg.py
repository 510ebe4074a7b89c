"""The little of numpy.linalg that stays exact."""

from numpy._creation import asarray as _asarray
from numpy._creation import identity as _identity
from numpy._dtypes import _integer
from numpy._elementwise import sqrt as _sqrt


def norm(x, ord=None, axis=None, keepdims=False):
    x = _asarray(x).astype(float)
    is_of_vectors = _type(axis) == "int" or not x._row_shape()
    if ord is not None and not (ord == 2 and is_of_vectors):
        _unsupported("a norm other than the Euclidean")
    return _sqrt((x * x).sum(axis, keepdims=keepdims))


def matrix_power(a, n):
    a, n = _asarray(a), _integer(n, "the power of a matrix")
    if n < 0 or a._row_shape() != (len(a),):
        _unsupported("a negative power of a matrix, or a power of one that is not square")
    if n < 2:
        return a if n == 1 else _identity(len(a), a.dtype)
    half = matrix_power(a, n // 2)
    return half @ half @ a if n % 2 == 1 else half @ half
