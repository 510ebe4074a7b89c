"""Making classes. The compiler calls `_class` before it runs the body of one, and `_finish` after that."""

from abc import ABCMeta as _ABCMeta

from objects import _construct_carefully

# See containers/attributes.h.
_HOLDERS = 1
_GUARD = 2

# These would change what attributes, or the making of an instance, mean.
_REFUSED = (
    "__new__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__delattr__",
    "__del__",
    "__get__",
    "__set__",
    "__set_name__",
    "__index__",
    "__init_subclass__",
    "__class_getitem__",
)

_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
_EQUALITIES = ("__eq__", "__ne__", "__hash__")

# The kinds of record; see values/records.h.
_DATA = 0
_TUPLE = 1
_MEMBER = 2


def _class(name, bases, metaclass=None):
    mixins = [base for base in bases if _type(base) != "class"]
    classes = [base for base in bases if _type(base) == "class" and base is not object]
    kind = _new_class((name, *_linearized(classes)))
    if mixins:
        if len(mixins) > 1 or mixins[0] not in (int, str) or _inherited(kind, "__is_enum__") is None:
            _unsupported("a class that inherits from a built-in type")
        _put(kind, "__plain_type__", mixins[0].__name__)
    if metaclass is _ABCMeta:
        _put(kind, "__is_abstract_base__", True)
    elif metaclass is not None:
        _unsupported("a metaclass")
    if any(_own(base, "__is_only_annotation__") for base in classes):
        _unsupported("a class that inherits from a container of `typing`")
    if any(_own(base, "<members>") for base in classes):
        _raise("TypeError", "an Enum that has members cannot be a base")
    return kind


def _linearized(bases):
    """The order of resolution: each class comes before its bases, and those keep their order."""
    lines = [(base, *_ancestors(base)) for base in bases] + [tuple(bases)]
    order = ()
    while lines := [line for line in lines if line]:
        for line in lines:
            head = line[0]
            if not any(head in other[1:] for other in lines):
                break
        else:
            _raise("TypeError", "these bases have no consistent order")
        order += (head,)
        lines = [line[1:] if line[0] is head else line for line in lines]
    return order


def _finish(kind, names, values, annotations):
    for name in names:
        if name in _REFUSED:
            _unsupported(f"`{name}`")
    _fill(kind, names, values)
    if annotations:
        _put(kind, "<annotations>", annotations)
    if "__slots__" in names:
        slots = _own(kind, "__slots__")
        _set_slots(kind, (slots,) if _type(slots) == "str" else tuple(slots))
    if _inherited(kind, "__is_abstract_base__"):
        _find_abstract(kind)
    finish = _inherited(kind, "__finish_class__")
    if finish is not None:
        finish(kind, names)


def _set_slots(kind, slots):
    """They restrict nothing if an ancestor has none."""
    for ancestor in _ancestors(kind):
        inherited = _own(ancestor, "<slots>", () if _own(ancestor, "__slots__") == () else None)
        if inherited is None:
            return
        slots += inherited
    if "__dict__" not in slots:
        _put(kind, "<slots>", slots)
        _put(kind, _GUARD, _inherited(kind, _GUARD, False))


def _find_abstract(kind):
    names = [name for each in (kind, *_ancestors(kind)) for name in _own_names(each)]
    abstract = tuple(name for name in names if _is_abstract(_inherited(kind, name)))
    if abstract:
        _put(kind, "<abstract>", abstract)
        if _inherited(kind, "__make_instance__") is None:
            _put(kind, "__make_instance__", _construct_carefully)


def _has_any(kind, names):
    return any(_inherited(kind, name, _MISSING) is not _MISSING for name in names)


def _expect_plain_behavior(kind, what):
    """The machine takes such a record for its plain value, and would not call these."""
    for name in (*_EQUALITIES, "__iter__", "__len__", "__getitem__", "__contains__", "__reversed__", "__bool__"):
        if _has_any(kind, (name,)):
            _unsupported(f"`{name}` in {what}")


def _assign_to_class(kind, name, value):
    if name in _REFUSED or name in ("__name__", "__qualname__", "__bases__", "__class__", "__slots__"):
        _unsupported(f"`{name}`")
    if name.startswith("__") and name not in ("__str__", "__repr__", "__doc__") and _has_records():
        _unsupported(f"giving a class its `{name}` afterwards")
    if name in _own(kind, "<by name>", ()):
        _raise("AttributeError", f"the member `{name}` cannot be replaced")
    _put(kind, name, value)


def _total_ordering(kind):
    if _inherited(kind, "__plain_type__") is not None:
        return kind
    roots = [name for name in _ORDERINGS if _has_any(kind, (name,))]
    if not roots:
        _raise("ValueError", "total_ordering needs one of __lt__, __le__, __gt__ and __ge__")
    for name in _ORDERINGS:
        if name not in roots:
            _put(kind, name, _derived_ordering(roots[0], name))
    return kind


def _derived_ordering(root, name):
    is_same_side = root[2] == name[2]
    is_opposite = not is_same_side and root[3] != name[3]
    is_strict = name[3] == "t"

    def compare(self, other):
        holds = _special(self, root)(self, other)
        if holds is NotImplemented:
            return holds
        holds = holds if is_same_side else not holds
        if is_opposite:
            return holds
        return (holds and self != other) if is_strict else (holds or self == other)

    return compare
