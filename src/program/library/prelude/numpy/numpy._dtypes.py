"""The dtypes of arrays, by these names:

- "bool", "int", "float" or "str".
- "auto", for numbers that may be integers or floats. A whole fraction is an integer here, so `array([1, 2])` cannot be
  told from `array([1.0, 2.0])`. What would depend on the difference is refused.
- a narrow one such as "int8", in which a number that would wrap round is refused. It may really be wider, since
  `int8 * 2` cannot be told from `int8 * int64(2)`.
- "unread", for an array that was made of a history, whose items are only looked at when the dtype is needed.
"""

from numpy._creation import array

_NARROW = ("int8", "int16", "int32", "uint8", "uint16", "uint32", "uint64")
_NUMBERS = ("bool", "int", "auto", "float", "int8", "int16", "int32", "uint8", "uint16", "uint32", "uint64")


def bool_(value=False):
    return _cast(value, "bool")


def float64(value=0):
    return _cast(value, "float")


def int64(value=0):
    return _cast(value, "int")


def int32(value=0):
    return _cast(value, "int32")


def int16(value=0):
    return _cast(value, "int16")


def int8(value=0):
    return _cast(value, "int8")


def uint64(value=0):
    return _cast(value, "uint64")


def uint32(value=0):
    return _cast(value, "uint32")


def uint16(value=0):
    return _cast(value, "uint16")


def uint8(value=0):
    return _cast(value, "uint8")


def _cast(value, dtype):
    return array(value, dtype) if _is_array_like(value) else _scalar(_converted(value, dtype), dtype)


def _is_array_like(value):
    return _type(value) in ("ndarray", "list", "tuple", "range")


def _dtype_name(dtype):
    if _is_dtype(dtype):
        return dtype._known_dtype()
    for names in (("int", "int64", int, int64), ("float", "float64", float, float64), ("bool", bool, bool_)):
        if dtype in names:
            return names[0]
    for name, function in zip(_NARROW, (int8, int16, int32, uint8, uint16, uint32, uint64)):
        if dtype in (name, function):
            return name
    _unsupported("a dtype other than bool, float64 and the integers")


def _compare_dtypes(left, right, sign):
    names = (_dtype_name(left), _dtype_name(right))
    if sign not in ("==", "!=") or not (set(names) <= {"bool", "int", "float"} or "bool" in names):
        _unsupported("this test of a dtype, which statesum may not know exactly")
    return (names[0] == names[1]) == (sign == "==")


def _dtype_of(operand):
    return operand._dtype() if _type(operand) == "ndarray" else _dtype_of_item(operand)


def _dtype_of_numbers(operand):
    dtype = _dtype_of(operand)
    if dtype not in _NUMBERS:
        _unsupported(f"arithmetic in numpy on a `{dtype}`")
    return dtype


def _joint_dtype(left, right):
    """Python's integers take on the dtype of what they meet."""
    first, second = _dtype_of(left), _dtype_of(right)
    if _is_narrow(first) and second == "auto" and _type(right) != "ndarray":
        return first
    if _is_narrow(second) and first == "auto" and _type(left) != "ndarray":
        return second
    return _common_dtype((first, second))


def _dtype_of_totals(a):
    dtype = a._known_dtype()
    if _is_narrow(dtype):
        return "uint64" if dtype.startswith("u") else "int"
    if dtype == "str":
        _unsupported("arithmetic on an array of strings")
    return "int" if dtype == "bool" else "auto" if dtype == "unread" else dtype


def _converted(value, dtype):
    value = _bare(value)
    if _type(value) not in ("bool", "int", "float"):
        _unsupported(f"making a number in an array of a `{_type(value)}`")
    if dtype == "bool":
        return bool(value)
    if dtype != "float" and dtype != "auto" and not _is_whole(value):
        if _is_infinite(value):
            _unsupported("infinity in an array of integers")
        value = int(value)
    return _apply("+", value, 0, dtype)


def _stored(value, dtype):
    """Converted for an array that exists already, which may hold floats though its dtype does not say so."""
    if _is_narrow(dtype) and _type(value) == "float":
        _unsupported("storing a fraction in an array of small integers")
    value = _converted(value, dtype)
    if dtype == "auto" and not _is_whole(value):
        _unsupported("storing this in an array whose dtype= was not given")
    return value


def _integer(value, what):
    if _type(value) != "int" or _dtype_of_item(_bare(value)) != "auto":
        _unsupported(f"anything but one integer as {what}")
    return _bare(value)


def _number(value, what):
    if _type(value) not in ("bool", "int", "float"):
        _unsupported(f"anything but one number as {what}")
    return _bare(value)
