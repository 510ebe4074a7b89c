"""Named tuples, which are records."""

from classes import _ORDERINGS, _TUPLE, _class, _expect_plain_behavior, _finish, _has_any, _new_shape


def _make_tuple(kind, arguments, named):
    fields = _inherited(kind, "_fields")
    if fields is None:
        name, pairs = arguments
        return _tuple_class(name, [field for field, _ in pairs], ())
    if named or len(arguments) != len(fields):
        given = {**kind._field_defaults, **named}
        rest = fields[len(arguments) :]
        if (
            len(arguments) > len(fields)
            or any(name not in rest for name in named)
            or any(name not in given for name in rest)
        ):
            _raise("TypeError", f"{kind.__name__}() takes one value for each of {', '.join(fields)}")
        arguments += tuple([given[name] for name in rest])
    return _record(_own(kind, "<shape>"), arguments)


def _finish_tuple(kind, names):
    if _inherited(kind, "_fields") is None:
        fields = tuple(name for name, _ in _own(kind, "<annotations>", ()))
        _set_fields(kind, fields, {name: _own(kind, name) for name in fields if name in names})
    elif any(name in kind._fields for name in names if _own(kind, "_fields") is None):
        _unsupported("replacing a field of a named tuple in a subclass")
    _expect_plain_behavior(kind, "a named tuple")
    if _has_any(kind, ("__init__",)):
        _unsupported("`__init__` in a named tuple")
    _put(kind, "<shape>", _new_shape(kind, _TUPLE, not _has_any(kind, _ORDERINGS), kind._fields))


def _set_fields(kind, fields, defaults):
    if len(set(fields)) < len(fields) or any(
        not name[:1].isalpha() or not name.replace("_", "").isalnum() for name in fields
    ):
        _unsupported("these names for the fields of a named tuple")
    _fill(kind, ("_fields", "__match_args__", "_field_defaults"), (fields, fields, defaults))


def _tuple_class(name, fields, defaults):
    fields = tuple(fields.replace(",", " ").split() if _type(fields) == "str" else fields)
    if len(defaults) > len(fields):
        _raise("TypeError", "there are more defaults than fields")
    kind = _class(name, (_NamedTuple,))
    _set_fields(kind, fields, dict(zip(fields[len(fields) - len(defaults) :], defaults)))
    _finish(kind, (), (), ())
    return kind


class _NamedTuple:
    __is_untestable__ = True
    __plain_type__ = "tuple"
    __make_instance__ = _make_tuple
    __finish_class__ = _finish_tuple

    @classmethod
    def _make(cls, iterable):
        items = tuple(iterable)
        if len(items) != len(cls._fields):
            _raise("TypeError", f"{cls.__name__} has {len(cls._fields)} fields")
        return cls(*items)

    def _replace(self, /, **changes):
        items = tuple([changes.pop(name, item) for name, item in zip(self._fields, self)])
        if changes:
            _unsupported("_replace() of a field that is not there")
        return _class_of(self)(*items)

    def _asdict(self):
        return dict(zip(self._fields, self))

    def __repr__(self):
        fields = ", ".join([f"{name}={item!r}" for name, item in zip(self._fields, self)])
        return f"{_class_of(self).__name__}({fields})"
