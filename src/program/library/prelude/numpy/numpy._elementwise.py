"""Operators and functions that work item by item."""

from builtins import abs as _builtin_abs
from builtins import round as _builtin_round
from math import ceil as _ceil
from math import cos as _cos
from math import exp as _exp
from math import floor as _floor
from math import log as _log
from math import log2 as _log2
from math import log10 as _log10
from math import sin as _sin
from math import sqrt as _sqrt
from math import tan as _tan
from math import trunc as _trunc

from numpy._creation import _as_array, _operand, asarray
from numpy._dtypes import _NUMBERS, _compare_dtypes, _converted, _dtype_of, _dtype_of_numbers, _integer, _joint_dtype
from numpy._indexing import nonzero
from numpy._matrices import matmul
from numpy._shapes import _each, _flat_items, _paired

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_ON_BITS = ("<<", ">>", "&", "|", "^")


def _can_compare(sign, first, second):
    """For dtypes that are not both of numbers."""
    if sign in ("==", "!="):
        return {first, second} <= {"None", "str", *_NUMBERS}
    return sign in _COMPARISONS and first == second == "str"


def _dtype_of_result(sign, left, right):
    first, second = _dtype_of(left), _dtype_of(right)
    if not (first in _NUMBERS and second in _NUMBERS) and not _can_compare(sign, first, second):
        _unsupported(f"`{sign}` between an array and anything but numbers")
    if sign in _COMPARISONS:
        return "bool"
    if sign == "-" and first == second == "bool":
        _raise("TypeError", "numpy does not subtract booleans")
    if sign == "**" and first == "bool":
        _unsupported("a power of an array of booleans, which may be an int8")
    if sign in _ON_BITS and (
        (first, _type(left)) == ("float", "ndarray") or (second, _type(right)) == ("float", "ndarray")
    ):
        _raise("TypeError", f"`{sign}` does not apply to an array of floats")
    if sign == "/":
        return "float"
    return _joint_dtype(left, right) if _is_narrow(first) or _is_narrow(second) else _common_dtype((first, second))


def _combine(left, right, sign):
    if _is_dtype(left) or _is_dtype(right):
        return _compare_dtypes(left, right, sign)
    left, right = _operand(left), _operand(right)
    if sign == "@":
        return matmul(left, right)

    dtype = _dtype_of_result(sign, left, right)
    if _type(right) != "ndarray" and _type(left) == "ndarray":
        return _each(left, lambda item: _apply(sign, item, right, dtype), dtype)
    return _of_pairs(lambda one, other: _apply(sign, one, other, dtype), left, right, dtype)


def _unary(a, sign):
    dtype = a._dtype()
    if dtype == "str" or (dtype == "float" if sign == "~" else dtype == "bool"):
        _raise("TypeError", f"`{sign}` does not apply to an array of dtype {dtype}")
    if sign == "~":
        return _each(a, lambda item: _apply("^", item, dtype == "bool" or -1, dtype), dtype)
    return _each(a, lambda item: _apply("*", item, -1 if sign == "-" else 1, dtype), dtype)


def _of_items(function, operand, dtype):
    return _each(operand, function, dtype) if _type(operand) == "ndarray" else _scalar(function(_bare(operand)), dtype)


def _of_pairs(function, left, right, dtype):
    result = _paired(function, _bare(left), _bare(right), dtype)
    return result if _type(result) == "ndarray" else _scalar(result, dtype)


def _of_floats(function, x):
    x = _operand(x)
    if _dtype_of_numbers(x) in ("bool", "int8", "int16", "uint8", "uint16"):
        _unsupported("this function of booleans or small integers, which gives floats of low precision")
    return _of_items(function, x, "float")


def _of_own_dtype(function, x):
    x = _operand(x)
    dtype = _dtype_of_numbers(x)
    if dtype == "bool":
        _unsupported("this function of booleans")
    return _of_items(lambda item: _converted(function(_bare(item)), dtype), x, dtype)


def _whole_part(function, x):
    return _of_own_dtype(lambda item: item if _is_infinite(item) else function(item), x)


def _within(is_allowed, item, name):
    if not is_allowed:
        _unsupported(f"{name}() of {item}, for which numpy warns and goes on with nan or inf")
    return item


def sqrt(x):
    return _of_floats(lambda item: _sqrt(_within(item >= 0, item, "sqrt")), x)


def exp(x):
    return _of_floats(lambda item: _exp(_within(item < 709, item, "exp")), x)


def log(x):
    return _of_floats(lambda item: _log(_within(item > 0, item, "log")), x)


def log2(x):
    return _of_floats(lambda item: _log2(_within(item > 0, item, "log2")), x)


def log10(x):
    return _of_floats(lambda item: _log10(_within(item > 0, item, "log10")), x)


def sin(x):
    return _of_floats(lambda item: _sin(_within(not _is_infinite(item), item, "sin")), x)


def cos(x):
    return _of_floats(lambda item: _cos(_within(not _is_infinite(item), item, "cos")), x)


def tan(x):
    return _of_floats(lambda item: _tan(_within(not _is_infinite(item), item, "tan")), x)


def hypot(x1, x2):
    return sqrt(add(square(_of_floats(_bare, x1)), square(_of_floats(_bare, x2))))


def floor(x):
    return _whole_part(_floor, x)


def ceil(x):
    return _whole_part(_ceil, x)


def trunc(x):
    return _whole_part(_trunc, x)


def round(a, decimals=0):
    decimals = _integer(decimals, "the number of decimals")
    return _whole_part(lambda item: _builtin_round(item, decimals), a)


def sign(x):
    return _of_own_dtype(lambda item: 1 if item > 0 else -1 if item < 0 else 0, x)


def abs(x):
    x = _operand(x)
    return _of_items(bool, x, "bool") if _dtype_of(x) == "bool" else _of_own_dtype(_builtin_abs, x)


def negative(x):
    return _of_own_dtype(lambda item: -item, x)


def square(x):
    return _combine(x, 2, "**")


def add(x1, x2):
    return _combine(x1, x2, "+")


def subtract(x1, x2):
    return _combine(x1, x2, "-")


def multiply(x1, x2):
    return _combine(x1, x2, "*")


def divide(x1, x2):
    return _combine(x1, x2, "/")


def floor_divide(x1, x2):
    return _combine(x1, x2, "//")


def mod(x1, x2):
    return _combine(x1, x2, "%")


def power(x1, x2):
    return _combine(x1, x2, "**")


def equal(x1, x2):
    return _combine(x1, x2, "==")


def not_equal(x1, x2):
    return _combine(x1, x2, "!=")


def greater(x1, x2):
    return _combine(x1, x2, ">")


def greater_equal(x1, x2):
    return _combine(x1, x2, ">=")


def less(x1, x2):
    return _combine(x1, x2, "<")


def less_equal(x1, x2):
    return _combine(x1, x2, "<=")


def _test_pairs(test, left, right):
    left, right = _operand(left), _operand(right)
    _dtype_of_numbers(left)
    _dtype_of_numbers(right)
    return _of_pairs(lambda one, other: test(_bare(one), _bare(other)), left, right, "bool")


def logical_and(x1, x2):
    return _test_pairs(lambda one, other: bool(one and other), x1, x2)


def logical_or(x1, x2):
    return _test_pairs(lambda one, other: bool(one or other), x1, x2)


def logical_xor(x1, x2):
    return _test_pairs(lambda one, other: bool(one) != bool(other), x1, x2)


def logical_not(x):
    return logical_xor(x, True)


def isclose(a, b, rtol=1e-5, atol=1e-8):
    def is_close(one, other):
        if _is_infinite(one) or _is_infinite(other):
            return one == other
        return _builtin_abs(one + 0 - other) <= _bare(atol) + _bare(rtol) * _builtin_abs(other + 0)

    return _test_pairs(is_close, a, b)


def allclose(a, b, rtol=1e-5, atol=1e-8):
    return bool(_as_array(isclose(a, b, rtol, atol)).all())


def array_equal(a1, a2):
    a1, a2 = asarray(a1), asarray(a2)
    return a1._row_shape() == a2._row_shape() and _flat_items(a1) == _flat_items(a2) and len(a1) == len(a2)


def isin(element, test_elements, *, invert=False):
    element, members = _operand(element), asarray(test_elements)
    if len(members) > 0 and (_dtype_of(element) == "str") != (members._dtype() == "str"):
        _unsupported("isin() between text and numbers")
    _common_dtype((_dtype_of(element),))
    members = tuple(_flat_items(members))
    return _of_items(lambda item: (item in members) != bool(invert), element, "bool")


def _either(sign, left, right):
    left, right = _operand(left), _operand(right)
    _dtype_of_numbers(left)
    dtype = _joint_dtype(left, right)

    def pick(one, other):
        return _converted(one if _apply(sign, one, other, "bool") else other, dtype)

    return _of_pairs(pick, left, right, dtype)


def maximum(x1, x2):
    return _either(">=", x1, x2)


def minimum(x1, x2):
    return _either("<=", x1, x2)


def clip(a, a_min=None, a_max=None, *, min=None, max=None):
    low, high = (min, max) if a_min is None and a_max is None else (a_min, a_max)
    a = maximum(a, a if low is None else low)
    return a if high is None else minimum(a, high)


def where(condition, if_true=_MISSING, if_false=_MISSING, /):
    if if_true is _MISSING:
        return nonzero(condition)
    if if_false is _MISSING:
        _raise("ValueError", "where() takes both of its values, or neither")

    condition, if_true, if_false = _operand(condition), _operand(if_true), _operand(if_false)
    dtype = _joint_dtype(if_true, if_false)

    def pick(test, pair):
        item = pair[0] if test else pair[1]
        return item if dtype == "str" else _converted(item, dtype)

    return _of_pairs(pick, condition, _paired(lambda *pair: pair, if_true, if_false, "tuple"), dtype)
