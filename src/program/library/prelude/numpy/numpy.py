"""The names of numpy. The files beside this one define them."""

from math import e, pi

from numpy._callbacks import apply_along_axis, vectorize
from numpy._creation import (
    _operand,
    arange,
    array,
    asarray,
    eye,
    full,
    full_like,
    identity,
    linspace,
    ones,
    ones_like,
    zeros,
    zeros_like,
)
from numpy._dtypes import bool_, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64
from numpy._elementwise import (
    abs,
    add,
    allclose,
    array_equal,
    ceil,
    clip,
    cos,
    divide,
    equal,
    exp,
    floor,
    floor_divide,
    greater,
    greater_equal,
    hypot,
    isclose,
    isin,
    less,
    less_equal,
    log,
    log2,
    log10,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    maximum,
    minimum,
    mod,
    multiply,
    negative,
    not_equal,
    power,
    round,
    sign,
    sin,
    sqrt,
    square,
    subtract,
    tan,
    trunc,
    where,
)
from numpy._indexing import argwhere, flatnonzero, nonzero
from numpy._joining import append, column_stack, concatenate, delete, hstack, insert, repeat, stack, tile, vstack
from numpy._matrices import diag, dot, matmul, outer, trace
from numpy._ordering import argsort, diff, digitize, intersect1d, roll, searchsorted, setdiff1d, sort
from numpy._reductions import all, any, argmax, argmin, count_nonzero, cumprod, cumsum, max, mean, min, prod, ptp, sum
from numpy._shapes import _axis_of, _shape_of, _size_of
from numpy._statistics import average, bincount, histogram, median, percentile, quantile, std, unique, var
from numpy._views import diagonal, expand_dims, flip, fliplr, flipud, ravel, reshape, squeeze, swapaxes, transpose

newaxis = None

absolute = abs
amax = max
amin = min
around = round
double = float64
int_ = int64
remainder = mod
true_divide = divide

# numpy leaves their items to chance, and zeros are among what it may give.
empty = zeros
empty_like = zeros_like


def copy(a):
    return array(a)


def shape(a):
    return _shape_of(_operand(a))


def ndim(a):
    return len(shape(a))


def size(a, axis=None):
    a = asarray(a)
    return _size_of(a) if axis is None else _shape_of(a)[_axis_of(a, axis)]
