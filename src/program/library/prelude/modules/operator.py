"""The operators as functions."""

from builtins import abs as _absolute


def add(a, b, /):
    return a + b


def sub(a, b, /):
    return a - b


def mul(a, b, /):
    return a * b


def truediv(a, b, /):
    return a / b


def floordiv(a, b, /):
    return a // b


def mod(a, b, /):
    return a % b


def pow(a, b, /):
    return a**b


def lshift(a, b, /):
    return a << b


def rshift(a, b, /):
    return a >> b


def and_(a, b, /):
    return a & b


def or_(a, b, /):
    return a | b


def xor(a, b, /):
    return a ^ b


def lt(a, b, /):
    return a < b


def le(a, b, /):
    return a <= b


def gt(a, b, /):
    return a > b


def ge(a, b, /):
    return a >= b


def eq(a, b, /):
    return a == b


def ne(a, b, /):
    return a != b


def is_(a, b, /):
    return a is b


def is_not(a, b, /):
    return a is not b


def contains(a, b, /):
    return b in a


def getitem(a, b, /):
    return a[b]


def neg(a, /):
    return -a


def pos(a, /):
    return +a


def invert(a, /):
    return ~a


def not_(a, /):
    return not a


def truth(a, /):
    return bool(a)


def abs(a, /):
    return _absolute(a)


inv = invert


def concat(a, b, /):
    if _type(a) not in ("list", "tuple", "str", "deque"):
        _unsupported(f"concat() of this {_type(a)}")
    return a + b


def itemgetter(item, /, *items):
    if items:
        return lambda value: tuple([value[each] for each in (item, *items)])
    return lambda value: value[item]


def _follow(value, path):
    for name in path.split("."):
        value = getattr(value, name)
    return value


def attrgetter(attr, /, *attrs):
    if attrs:
        return lambda value: tuple([_follow(value, each) for each in (attr, *attrs)])
    return lambda value: _follow(value, attr)


def methodcaller(name, /, *arguments, **named):
    return lambda value: getattr(value, name)(*arguments, **named)
