"""Enumerations. A member is a record, and an ordinary instance holds its attributes for it."""

from classes import (
    _EQUALITIES,
    _HOLDERS,
    _MEMBER,
    _ORDERINGS,
    _class,
    _expect_plain_behavior,
    _finish,
    _has_any,
    _new_shape,
)


class auto:
    __is_partial__ = True


def _is_member(name, value):
    if name.startswith("_") and name.endswith("_") and len(name) > 2:
        if not name.startswith("__"):
            _unsupported(f"`{name}` in an Enum")
        return False
    if _type(value) == "class":
        _unsupported("a class within an Enum")
    return value is not _nothing_yet() and _type(value) != "function" and not (name[0] == "_" and "__" in name[2:])


def _next_value(kind, name, values):
    if _inherited(kind, "__counts_names__"):
        return name.lower()
    if values and (any(_type(value) != "int" for value in values) or max(values) != values[-1]):
        _unsupported("auto() after values that are not rising integers")
    return values[-1] + 1 if values else 1


def _add_member(kind, shape, name, value):
    """Gives an earlier member instead if that has the value."""
    plain = _inherited(kind, "__plain_type__")
    if plain is not None and _type(value) != plain:
        _unsupported(f"a member of an Enum of {plain} whose value is a {_type(value)}")
    for member in _own(kind, "<members>"):
        if member._value_ == value:
            return member

    holders = _own(kind, _HOLDERS)
    member = _record(shape, (len(holders), name) if plain is None else (len(holders), name, value))
    _put(kind, _HOLDERS, (*holders, _new(kind)))
    _fill(member, ("_name_", "_value_"), (name, value))
    if _special(member, "__init__") is not None:
        member.__init__(*(value if _type(value) == "tuple" else (value,)))
    # Reading these then takes no call.
    for attribute, own in (("name", name), ("value", member._value_)):
        if _inherited(kind, attribute) == _own(Enum, attribute):
            _fill(member, (attribute,), (own,))
    _put(kind, "<members>", (*_own(kind, "<members>"), member))
    return member


def _finish_enum(kind, names):
    if _inherited(kind, "__plain_type__") is not None:
        _expect_plain_behavior(kind, "an Enum of int or str")
    elif _has_any(kind, _EQUALITIES):
        _unsupported("`__eq__` or `__hash__` in an Enum")
    orders_plainly = _inherited(kind, "__plain_type__") is not None and not _has_any(kind, _ORDERINGS)
    shape = _new_shape(kind, _MEMBER, orders_plainly, ())
    by_name = {}
    _fill(kind, ("<members>", "<by name>", _HOLDERS), ((), by_name, ()))

    values = ()
    for name, value in [(name, _own(kind, name)) for name in names]:
        if not _is_member(name, value):
            continue
        if name in by_name or name in ("name", "value"):
            _unsupported(f"a member that is called `{name}` here")
        if _type(value) == "instance" and _class_of(value) is auto:
            value = _next_value(kind, name, values)
        elif _type(value) == "tuple" and any(isinstance(part, auto) for part in value):
            _unsupported("auto() within a tuple")
        values += (value,)
        by_name[name] = _add_member(kind, shape, name, value)
        _put(kind, name, by_name[name])


def _look_up(kind, arguments, named):
    if not _own(kind, "<members>"):
        return _from_names(kind, *arguments, **named)
    if len(arguments) != 1 or named:
        _unsupported("calling an Enum with anything but one value")
    for member in _own(kind, "<members>"):
        if member is arguments[0] or member._value_ == arguments[0]:
            return member
    _raise("ValueError", f"no member of {kind.__name__} has this value")


def _from_names(base, value, names, *, module=None, qualname=None, start=1):
    if _type(names) == "str":
        names = names.replace(",", " ").split()
    pairs = list(names.items() if _type(names) == "dict" else names)
    if pairs and _type(pairs[0]) == "str":
        counts_names = _inherited(base, "__counts_names__")
        pairs = [(name, name.lower() if counts_names else number) for number, name in enumerate(pairs, start)]
    kind = _class(value, (base,))
    _finish(kind, tuple(name for name, _ in pairs), tuple(given for _, given in pairs), ())
    return kind


def unique(kind):
    if len(_own(kind, "<by name>")) > len(kind):
        _raise("ValueError", f"two members of {kind.__name__} have the same value")
    return kind


class Enum:
    __is_enum__ = True
    __make_instance__ = _look_up
    __finish_class__ = _finish_enum

    @property
    def name(self):
        return self._name_

    @property
    def value(self):
        return self._value_

    def __repr__(self):
        return f"<{_class_of(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self):
        return f"{_class_of(self).__name__}.{self._name_}"

    def __format__(self, spec):
        return format(str(self), spec)


class _PlainEnum(Enum):
    def __str__(self):
        return str(_plain(self))

    def __format__(self, spec):
        if _special(self, "__str__") != _own(_PlainEnum, "__str__"):
            _unsupported("format() of an IntEnum or a StrEnum with its own __str__, since Python's versions differ")
        return format(_plain(self), spec)


class IntEnum(_PlainEnum):
    __plain_type__ = "int"


class StrEnum(_PlainEnum):
    __plain_type__ = "str"
    __counts_names__ = True
