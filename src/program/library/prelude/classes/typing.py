"""Types, which have no effect. Annotations are never worked out, so these serve only aliases and bases."""

from tuples import _NamedTuple

TYPE_CHECKING = False
NamedTuple = _NamedTuple


class Generic:
    __slots__ = ()
    __is_generic__ = True


def _note_protocol(kind, names):
    if _ancestors(kind)[0] is Protocol:
        _put(kind, "__is_untestable__", True)


class Protocol(Generic):
    __slots__ = ()
    __is_abstract_base__ = True
    __finish_class__ = _note_protocol


def _refuse_call(kind, arguments, named):
    _unsupported("calling a type of `typing`")


class Any:
    __is_generic__ = True
    __is_partial__ = True
    __is_only_annotation__ = True
    __make_instance__ = _refuse_call


def TypeVar(name, *constraints, **options):
    return Any


def cast(typ, val):
    return val


def final(function):
    return function


overload = final
override = final

Callable = Any
ClassVar = Any
DefaultDict = Any
Deque = Any
Dict = Any
Final = Any
FrozenSet = Any
Generator = Any
Iterable = Any
Iterator = Any
List = Any
Literal = Any
Mapping = Any
Optional = Any
Sequence = Any
Set = Any
Tuple = Any
Type = Any
Union = Any
