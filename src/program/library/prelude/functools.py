"""Caches, and helpers for functions."""


def lru_cache(maxsize=128, typed=False):
    if _type(maxsize) == "function":
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize, typed)


def cache(function):
    return _cached(function, None, False)


def _cached(function, most, typed):
    # A result that holds in every state is shared outside them all. Any other is kept here, as Python would.
    kept = {}

    def cached(*arguments, **named):
        key = (arguments, tuple(named.items()))
        if typed:
            key += tuple([_type(value) for value in (*arguments, *named.values())])
        elif len(arguments) == 1 and not named and (_type(arguments[0]) == "bool" or _is_scalar(arguments[0])):
            key += ("Python tells a lone True, or numpy's 1, from a lone 1",)
        if key in kept:
            if most is not None:
                kept[key] = kept.pop(key)
            return kept[key]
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

    return cached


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
