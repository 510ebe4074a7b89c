"""isinstance, type, and attributes by name. `whole` lists the types in Python that a whole number may have."""

from collections import Counter as _Counter
from collections import OrderedDict as _OrderedDict
from collections import defaultdict as _defaultdict
from collections import deque as _deque
from fractions import Fraction as _Fraction
from math import inf as _infinity

# All that Python's numbers, strings and containers have without an underscore in front.
_BUILT_IN_NAMES = (
    "add append appendleft as_integer_ratio bit_count bit_length capitalize casefold center clear conjugate copy "
    "count default_factory denominator difference difference_update discard elements encode endswith expandtabs "
    "extend extendleft find format format_map from_bytes from_decimal from_float from_number fromhex fromkeys get "
    "hex imag index insert intersection intersection_update is_integer isalnum isalpha isascii isdecimal isdigit "
    "isdisjoint isidentifier islower isnumeric isprintable isspace issubset issuperset istitle isupper items join "
    "keys limit_denominator ljust lower lstrip maketrans maxlen most_common move_to_end numerator partition pop "
    "popitem popleft real remove removeprefix removesuffix replace reverse rfind rindex rjust rotate rpartition "
    "rsplit rstrip setdefault sort split splitlines start startswith step stop strip subtract swapcase "
    "symmetric_difference symmetric_difference_update title to_bytes total translate union update upper values zfill"
)
_CONTAINERS = (
    "str",
    "tuple",
    "list",
    "set",
    "frozenset",
    "range",
    "deque",
    "dict",
    "Counter",
    "defaultdict",
    "OrderedDict",
)

# Special methods that an instance has only if its class says so.
_PROTOCOLS = ("__len__", "__iter__", "__next__", "__call__", "__getitem__", "__contains__", "__enter__")


class NoneType:
    __is_partial__ = True


def _built_in_types():
    return (
        bool,
        int,
        float,
        _Fraction,
        str,
        tuple,
        list,
        set,
        frozenset,
        range,
        dict,
        _deque,
        _Counter,
        _defaultdict,
        _OrderedDict,
    )


def _possible_types(value, whole):
    """Their names, for a value that is no instance."""
    kind = _type(value)
    if kind in ("bool", "int", "float"):
        _note_type_use()
    if _is_scalar(value):
        return ("numpy.bool",) if kind == "bool" else ("numpy.integer", "float")
    if kind == "None":
        return ("NoneType",)
    if kind == "int" and (whole == "int" or _is_whole(value)):
        return tuple(whole.split())
    if kind in ("int", "float"):
        return ("float", "Fraction") if "Fraction" in whole and abs(value) != _infinity else ("float",)
    return (kind,)


def _undecided(types):
    _unsupported(f"asking whether this number is {' or '.join(types)}, since exact numbers do not remember that")


def _name_of(kind):
    if kind is NoneType or kind is type or kind in _built_in_types():
        return "class" if kind is type else kind.__name__
    if _type(kind) != "class":
        _unsupported(f"testing for a type that is this {_type(kind)}")
    if _own(kind, "__is_only_annotation__") or _own(kind, "__is_untestable__"):
        _unsupported("testing for a type of `typing`")
    return None


def _descends(name, kind):
    """For the name of a built-in type."""
    if _type(kind) == "tuple":
        return any(_descends(name, each) for each in kind)
    if kind is object:
        return True
    base = _name_of(kind)
    return name == base or (name, base) == ("bool", "int") or (base == "dict" and name in _CONTAINERS[-3:])


def _is_subclass(child, kind):
    if _type(child) != "class" or child is NoneType:
        return _descends(_name_of(child), kind)
    if _type(kind) == "tuple":
        return any(_is_subclass(child, each) for each in kind)
    if kind is child or kind is object:
        return True
    base = _name_of(kind)
    return kind in _ancestors(child) if base is None else base == _inherited(child, "__plain_type__")


def _is_instance(value, kind, whole):
    if _type(value) == "instance":
        return _is_subclass(_class_of(value), kind)
    if _type(kind) == "class" and kind is not object and _name_of(kind) is None:
        return False
    if _type(value) == "exception":
        _unsupported("asking for the type of an exception")
    types = _possible_types(value, whole)
    answer = _descends(types[0], kind)
    for name in types[1:]:
        if _descends(name, kind) != answer:
            _undecided(types)
    return answer


def _type_of(value, whole):
    if _type(value) == "instance":
        return _class_of(value)
    types = _possible_types(value, whole)
    if len(types) > 1:
        _undecided(types)
    for kind in (*_built_in_types(), NoneType):
        if kind.__name__ == types[0]:
            return kind
    _unsupported(f"type() of this {types[0]}")


def _is_callable(value):
    if _type(value) == "instance":
        return _special(value, "__call__") is not None
    return _type(value) in ("function", "class") and value is not NotImplemented


def _expect_name(owner, name):
    if _type(name) != "str":
        _raise("TypeError", "the name of an attribute must be a string")
    if name.startswith("_") and _type(owner) not in ("instance", "class"):
        _unsupported(f"`{name}` of this {_type(owner)}")


def _surely_lacks(owner, name):
    if _type(owner) == "instance" and not _has_plain(owner):
        return name in _PROTOCOLS and _special(owner, name) is None and _special(owner, "__is_partial__") is None
    if _has_plain(owner) and (_inherited(owner, name, _MISSING), _own(owner, name, _MISSING)) != (_MISSING, _MISSING):
        return False
    kind = _type(_plain(owner))
    if kind in ("bool", "int", "float"):
        _note_type_use()
        if _is_scalar(owner):
            _unsupported("asking which attributes one of numpy's numbers has")
    elif kind != "None" and kind not in _CONTAINERS:
        return False
    if name in _PROTOCOLS:
        return kind not in _CONTAINERS or name in ("__next__", "__call__", "__enter__")
    return not name.startswith("_") and name not in _BUILT_IN_NAMES.split()


def _attribute(owner, name, default):
    name = _plain(name)
    if default is not _MISSING and _surely_lacks(owner, name):
        return default
    _expect_name(owner, name)
    if default is _MISSING:
        return _get_attribute(owner, name)
    try:
        return _get_attribute(owner, name)
    except AttributeError:
        return default


def _has_attribute(owner, name):
    if _type(_plain(owner)) in _CONTAINERS and name in ("__len__", "__iter__", "__contains__"):
        return True
    return _attribute(owner, name, _has_attribute) is not _has_attribute
