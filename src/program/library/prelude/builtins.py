"""The built-ins that call back into the model, or that step through a generator.

The prelude is written in the model language. A file holds the members of one module, or the methods of one
type. Its names see the module's own members, C++ ones included, and then those of `builtins`.
"""

from math import ceil as _ceil
from math import floor as _floor
from math import inf as _infinity

from objects import _expect_no_arguments, _next, _reversed
from typecheck import _attribute, _expect_name, _has_attribute, _is_callable, _is_instance, _is_subclass, _type_of

_MISSING = _nothing_yet


def print(*values, sep=None, end=None, file=None, flush=False):
    _check_print(sep, end, file)


def _print_in_full(*values, **options):
    """For a model in which making text of an instance may run its own code."""
    print(**options)
    for value in values:
        if _may_hold_instances(value):
            str(value)


def _drain(generator):
    _refill(generator, [item for item in generator])


def _read_ahead(generator, most):
    items = ()
    for item in generator:
        items += (item,)
        if len(items) == most:
            break
    _hold_back(generator, items)


def _contains(iterator, wanted, answer):
    for item in iterator:
        if item == wanted:
            return answer
    return not answer


def _is_counted(items, wanted, answer):
    return (items.count(wanted) > 0) == answer


def _sum(iterable, total):
    for item in iterable:
        total = total + item
    return total


def _any(iterable):
    for item in iterable:
        if item:
            return True
    return False


def _all(iterable):
    for item in iterable:
        if not item:
            return False
    return True


def _extreme_by(iterable, largest, key=None):
    best = best_rank = _nothing_yet()
    for item in iterable:
        rank = item if key is None else key(item)
        if best is _nothing_yet() or (rank > best_rank if largest else rank < best_rank):
            best, best_rank = item, rank
    return best


def _pick_extreme(values, largest, key, default):
    if not values or (len(values) > 1 and default is not _MISSING):
        _raise("TypeError", "min() and max() take one iterable, or several values and no default")
    iterable = values[0] if len(values) == 1 else values
    best = _extreme(iterable, largest) if key is None else _extreme_by(iterable, largest, key)
    if best is not _nothing_yet():
        return best
    if default is _MISSING:
        _raise("ValueError", "max() of an empty sequence" if largest else "min() of an empty sequence")
    return default


def max(*values, key=None, default=_MISSING):
    return _pick_extreme(values, True, key, default)


def min(*values, key=None, default=_MISSING):
    return _pick_extreme(values, False, key, default)


def sorted(iterable, /, *, key=None, reverse=False):
    if key is None:
        return _sort(iterable, reverse)
    items = tuple(iterable)
    return _sort_by(items, tuple(key(item) for item in items), reverse)


def next(iterator, default=_MISSING, /):
    if _type(iterator) == "instance":
        return _next(iterator, default)
    if _type(iterator) != "iterator":
        _raise("TypeError", f"next() takes an iterator, not a {_type(iterator)}; call iter() on it first")
    for item in iterator:
        return item
    if default is _MISSING:
        _raise("StopIteration", "the iterator has no more items")
    return default


def dict(source=(), /, **entries):
    result = {}
    result._merge(source)
    result._merge(entries)
    return result


def enumerate(iterable, start=0):
    return _enumerate(iter(iterable), range(start, start + 1)[0])


def _enumerate(iterator, index):
    for item in iterator:
        yield index, item
        index += 1


def reversed(sequence, /):
    kind = _type(sequence)
    if kind in ("instance", "class"):
        return _reversed(sequence)
    if kind in ("set", "frozenset", "iterator"):
        _raise("TypeError", f"a {kind} cannot be reversed; make a list of it first")
    if kind in ("tuple", "str", "range", "ndarray"):
        return iter(sequence[::-1])
    if kind == "list":
        return _backwards(sequence, len(sequence))
    return _backwards_unchanged(sequence, tuple(sequence))


def _backwards_unchanged(container, items):
    for left in range(len(items), -1, -1):
        if tuple(container) != items:
            _unsupported(f"changing a {_type(container)} during a loop over it in reverse")
        if left > 0:
            yield items[left - 1]


def _backwards(sequence, left):
    while 0 < left <= len(sequence):
        left -= 1
        yield sequence[left]


def zip(*iterables, strict=False):
    iterators = tuple(iter(iterable) for iterable in iterables)
    if len(iterators) == 2 and not strict:
        return _zip_two(*iterators)
    return _zip(iterators, strict)


def _zip_two(firsts, seconds):
    for first in firsts:
        for second in seconds:
            yield first, second
            break
        else:
            return


def _zip(iterators, strict):
    while iterators:
        row = ()
        for iterator in iterators:
            for item in iterator:
                row += (item,)
                break
            else:
                if strict and (row or any(True for other in iterators for _ in other)):
                    _raise("ValueError", "the arguments of zip() differ in length")
                return
        yield row


def map(function, iterable, /, *others):
    if others:
        return (function(*row) for row in zip(iterable, *others))
    return (function(item) for item in iterable)


def filter(function, iterable, /):
    return (item for item in iterable if (item if function is None else function(item)))


def _map_in_any_order(items, function):
    """The function must not draw or change anything. The compiler keeps a forgotten order forgotten here."""
    return [function(item) for item in items]


def _passes(moving, bound, speed, comparison):
    """The passes of a loop whose test `moving ? bound` holds now, where `moving` gains `speed` in each."""
    moving, bound = _bare(_plain(moving)), _bare(_plain(bound))
    numbers = ("int", "float", "bool")
    if _type(moving) not in numbers:
        _unsupported("a `while` loop that counts with something other than numbers")
    if _type(bound) not in numbers:
        return _for_ever()

    distance = (bound - moving) / speed
    if distance == _infinity or distance < 0:
        return _for_ever()
    if _is_count(distance):
        return range(distance + (comparison in ("<=", ">=")))

    passes = _floor(distance) + 1 if comparison in ("<=", ">=") else _ceil(distance)
    if comparison == "!=" and passes != distance:
        return _for_ever()

    # No clock can be that long, but such a loop may well end in another way.
    return range(passes) if _is_count(passes) else (None for _ in range(passes))


def _for_ever():
    while True:
        yield None


def _truth(value):
    return bool(value)


def isinstance(obj, class_or_tuple, /):
    return _is_instance(obj, class_or_tuple, "int float Fraction")


def issubclass(cls, class_or_tuple, /):
    return _is_subclass(cls, class_or_tuple)


def type(obj, /):
    return _type_of(obj, "int float Fraction")


def callable(obj, /):
    return _is_callable(obj)


def getattr(obj, name, default=_MISSING, /):
    return _attribute(obj, name, default)


def hasattr(obj, name, /):
    return _has_attribute(obj, name)


def setattr(obj, name, value, /):
    _expect_name(obj, _plain(name))
    _set_attribute(obj, _plain(name), value)


def delattr(obj, name, /):
    _expect_name(obj, _plain(name))
    _set_attribute(obj, _plain(name))


def property(fget=None, fset=None, fdel=None, doc=None):
    return _property(fget, fset, fdel)


def super(kind=None, receiver=None, /):
    if _type(kind) != "class" or _type(receiver) not in ("instance", "class"):
        _unsupported("super() outside a method, or without an instance or a class")
    if kind is not _class_of(receiver) and kind not in _ancestors(receiver):
        _raise("TypeError", "the second argument of super() must belong to the first")
    return _super(kind, receiver)


class object:
    """It is no class's ancestor here, so that only what a model defines is found."""

    __init__ = _expect_no_arguments

    @staticmethod
    def __setattr__(instance, name, value):
        if _type(instance) != "instance":
            _unsupported(f"object.__setattr__ on this {_type(instance)}")
        _put(instance, name, value)
