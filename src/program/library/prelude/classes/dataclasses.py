"""Data classes. The instances of a frozen one are records, unless it says for itself what is equal."""

from copy import deepcopy as _deepcopy

from classes import _DATA, _EQUALITIES, _GUARD, _ORDERINGS, _has_any, _method_tag, _new_shape, _set_slots
from objects import _construct_carefully

MISSING = _MISSING


class Field:
    __is_partial__ = True


def field(
    *,
    default=_MISSING,
    default_factory=_MISSING,
    init=True,
    repr=True,
    hash=None,
    compare=True,
    metadata=None,
    kw_only=_MISSING,
):
    if default is not _MISSING and default_factory is not _MISSING:
        _raise("ValueError", "a field cannot have both a default and a default_factory")
    made = _new(Field)
    _fill(made, ("default", "default_factory", "init", "repr"), (default, default_factory, init, repr))
    _fill(made, ("hash", "compare", "metadata", "kw_only"), (hash, compare, metadata or {}, kw_only))
    return made


def dataclass(
    cls=None,
    /,
    *,
    init=True,
    repr=True,
    eq=True,
    order=False,
    unsafe_hash=False,
    frozen=False,
    match_args=True,
    kw_only=False,
    slots=False,
):
    def decorate(kind):
        if _type(kind) != "class" or _inherited(kind, "__plain_type__") or _inherited(kind, "__is_enum__"):
            _unsupported("a dataclass of this kind")
        declared = _gather_fields(kind, kw_only, frozen)
        stored = tuple(each for each in declared if each._marker == "")
        by_position = tuple(each.name for each in declared if each.init and not each.kw_only)
        compared = tuple(each.name for each in stored if each.compare)
        names = tuple(each.name for each in stored)
        has_own_equality = any(name in _own_names(kind) for name in _EQUALITIES) or _has_any(kind, ("__ne__",))
        if order and (not eq or any(name in _own_names(kind) for name in _ORDERINGS)):
            _raise(
                "TypeError" if eq else "ValueError", "order=True needs eq=True, and no comparisons of the class's own"
            )

        _offer(kind, init, "__init__", _initializer(kind, declared, by_position, frozen))
        _offer(kind, repr, "__repr__", _writer(tuple(each.name for each in stored if each.repr)))
        _offer(kind, eq, "__eq__", _comparer(compared, "=="))
        _offer(kind, match_args, "__match_args__", by_position)
        for name, sign in zip(_ORDERINGS, ("<", "<=", ">", ">=")):
            _offer(kind, order, name, _comparer(compared, sign))
        if slots:
            _set_slots(kind, names)
        if frozen:
            _fill(kind, ("<frozen>", _GUARD), (names, True))
        if frozen and eq and not has_own_equality and compared == names and _can_be_record(kind, stored):
            _put(kind, "<shape>", _new_shape(kind, _DATA, bool(order), names))
            _put(kind, "__make_instance__", _construct_carefully)
        return kind

    return decorate if cls is None else decorate(cls)


def _can_be_record(kind, stored):
    """A record has no room for what a cached property finds."""
    cached_property = 4
    members = [_own(each, name) for each in (kind, *_ancestors(kind)) for name in _own_names(each)]
    return all(each.hash is None for each in stored) and all(
        _method_tag(member) != cached_property for member in members
    )


def _offer(kind, is_wanted, name, member):
    if is_wanted and name not in _own_names(kind):
        _put(kind, name, member)


def _gather_fields(kind, kw_only, frozen):
    found = {}
    for ancestor in _ancestors(kind)[::-1]:
        found.update({each.name: each for each in _inherited(ancestor, "<fields>", ())})
        if _own(ancestor, "<fields>") is not None and (_own(ancestor, "<frozen>") is not None) != bool(frozen):
            _raise("TypeError", "a dataclass and its base must both be frozen, or neither")
    for name, marker in _own(kind, "<annotations>", ()):
        if marker == "KW_ONLY":
            kw_only = True
        elif marker == "ClassVar":
            found.pop(name, None)
        else:
            found[name] = _declared_field(kind, name, marker, kw_only)
    _put(kind, "<fields>", tuple(found.values()))
    return tuple(found.values())


def _declared_field(kind, name, marker, kw_only):
    given = _inherited(kind, name, _MISSING)
    made = given if isinstance(given, Field) else field(default=given)
    if made is given:
        _put(kind, name, _nothing_yet() if made.default is _MISSING else made.default)
    if _type(made.default) in ("list", "dict", "set", "deque", "Counter", "defaultdict", "OrderedDict", "ndarray"):
        _raise("ValueError", f"the default of `{name}` is mutable; use default_factory")
    _fill(made, ("name", "_marker", "kw_only"), (name, marker, kw_only if made.kw_only is _MISSING else made.kw_only))
    return made


def _initializer(kind, declared, by_position, frozen):
    optional = [
        each.default is not _MISSING or each.default_factory is not _MISSING
        for each in declared
        if each.name in by_position
    ]
    if optional != sorted(optional):
        _raise("TypeError", "a field without a default follows one that has a default")
    places = tuple(
        (each, by_position.index(each.name) if each.name in by_position else len(declared)) for each in declared
    )
    has_post_init = _has_any(kind, ("__post_init__",))

    def __init__(self, /, *arguments, **named):
        if len(arguments) > len(by_position):
            _raise("TypeError", f"{kind.__name__}() takes at most {len(by_position)} values by position")
        passed_on = ()
        for each, place in places:
            value = arguments[place] if place < len(arguments) else _value_for(each, named)
            if each._marker:
                passed_on += (value,)
            elif frozen:
                _fill(self, (each.name,), (value,))
            elif place < len(arguments) or value is not _nothing_yet():
                _set_attribute(self, each.name, value)
        if named:
            _raise("TypeError", f"{kind.__name__}() cannot take `{next(iter(named))}` here")
        if has_post_init:
            self.__post_init__(*passed_on)

    return __init__


def _value_for(each, named):
    if each.init and each.name in named:
        return named.pop(each.name)
    if each.default_factory is not _MISSING:
        return each.default_factory()
    if each.default is not _MISSING:
        return each.default
    if each.init:
        _raise("TypeError", f"the field `{each.name}` needs a value")
    return _nothing_yet()


def _values(instance, names):
    values = ()
    for name in names:
        values += (_get_attribute(instance, name),)
    return values


def _writer(names):
    def __repr__(self):
        return f"{_class_name(self)}({', '.join([f'{name}={_get_attribute(self, name)!r}' for name in names])})"

    return __repr__


def _comparer(names, sign):
    def compare(self, other):
        if _type(other) != "instance" or _class_of(other) is not _class_of(self):
            return NotImplemented
        return _by_sign(sign, _values(self, names), _values(other, names))

    return compare


def is_dataclass(obj):
    return _type(obj) in ("instance", "class") and _inherited(obj, "<fields>") is not None


def fields(class_or_instance):
    if not is_dataclass(class_or_instance):
        _raise("TypeError", "this is no dataclass")
    return tuple(each for each in _inherited(class_or_instance, "<fields>") if not each._marker)


def _expect_instance(value):
    if _type(value) != "instance" or not is_dataclass(value):
        _raise("TypeError", "this is no instance of a dataclass")
    return value


def replace(obj, /, **changes):
    for each in _inherited(_expect_instance(obj), "<fields>"):
        if each._marker or (not each.init and each.name in changes):
            _unsupported("replace() with an InitVar, or of a field with init=False")
        if each.init and each.name not in changes:
            changes[each.name] = _get_attribute(obj, each.name)
    return _class_of(obj)(**changes)


def _exposed(value, has_names):
    kind = _type(value)
    if kind == "instance" and is_dataclass(value):
        pairs = [(each.name, _exposed(_get_attribute(value, each.name), has_names)) for each in fields(value)]
        return dict(pairs) if has_names else tuple([item for _, item in pairs])
    if _type(_plain(value)) in ("list", "tuple"):
        items = [_exposed(item, has_names) for item in value]
        return items if kind == "list" else tuple(items) if kind == "tuple" else _class_of(value)(*items)
    if kind == "dict":
        return {_exposed(key, has_names): _exposed(item, has_names) for key, item in value.items()}
    if kind in ("Counter", "defaultdict", "OrderedDict"):
        _unsupported(f"asdict() or astuple() of a {kind}")
    return _deepcopy(value)


def asdict(obj):
    return _exposed(_expect_instance(obj), True)


def astuple(obj):
    return _exposed(_expect_instance(obj), False)
