"""Caches, and helpers for functions."""

from classes import _total_ordering

total_ordering = _total_ordering


def lru_cache(maxsize=128, typed=False):
    if _type(maxsize) == "function":
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize, typed)


def cache(function):
    return _cached(function, None, False)


def _cached(function, most, typed):
    # A result that holds in every state is shared outside them all. Any other is kept here, as Python would.
    kept = {}
    table = _table(function, kept) if most is None and not typed else None

    def cached(*arguments, **named):
        key = (arguments, tuple(named.items()))
        if typed:
            key += tuple(
                [_class_name(value) if _is_record(value) else _type(value) for value in (*arguments, *named.values())]
            )
        elif len(arguments) == 1 and not named and not _is_own_key(arguments[0]):
            key += ("Python tells a lone int or str from all else that equals it",)
        if key in kept:
            if most is not None:
                kept[key] = kept.pop(key)
            return kept[key]
        result = _nothing_yet()
        if table is not None and not named and _has_entries(table):
            result = _look_up(table, arguments)
        if result is _nothing_yet():
            result = _recall(function, key, most, len(kept))
        if result is not _nothing_yet():
            return result

        touches = _touches()
        result = function(*arguments, **named)
        if not _share(function, key, most, len(kept), result, touches):
            _touch()
            # A bounded cache keeps the entry that an inner call has made for the same key.
            if most is None or key not in kept:
                kept[key] = result
            if most is not None and len(kept) > most:
                del kept[next(iter(kept))]
        return result

    if table is not None:
        _attach(cached, table)
    return cached


def _hold_key(table, size, a, b, c, d, e, f):
    """Holds a key while its call runs. The machine makes that call in place of the first one here."""
    return _keep(table, _nothing_yet(), size, a, b, c, d, e, f)


def _is_own_key(value):
    return _type(value) in ("int", "str") and not _is_scalar(value)


def reduce(function, iterable, initial=_MISSING, /):
    for item in iterable:
        initial = item if initial is _MISSING else function(initial, item)
    if initial is _MISSING:
        _raise("TypeError", "reduce() of an empty sequence with no initial value")
    return initial


def wraps(wrapped):
    return lambda wrapper: wrapper


def partial(function, /, *first, **preset):
    return lambda *rest, **named: function(*first, *rest, **{**preset, **named})


def update_wrapper(wrapper, wrapped):
    return wrapper


class _Key:
    __is_partial__ = True

    def __lt__(self, other):
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other):
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other):
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other):
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other):
        return self.compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp):
    def key(obj):
        made = _new(_Key)
        _fill(made, ("compare", "obj"), (mycmp, obj))
        return made

    return key
