"""What the patterns of a `match` statement call; see syntax/patterns.h."""


def _absent():
    """It stands for an attribute that is not there."""


def _is_sequence(value):
    return _type(_plain(value)) in ("list", "tuple", "range", "deque")


def _is_mapping(value):
    return _type(value) in ("dict", "Counter", "defaultdict", "OrderedDict")


def _middle(sequence, before, after):
    return list(sequence)[before : len(sequence) - after]


def _without(mapping, keys):
    return {key: value for key, value in mapping.items() if key not in keys}


def _positional(subject, kind, index):
    if _type(kind) != "class":
        if index > 0 or kind.__name__ in ("range", "deque", "Fraction"):
            _raise("TypeError", f"{kind.__name__}() does not take this many patterns")
        return subject
    names = _inherited(kind, "__match_args__")
    if names is None and _inherited(kind, "__plain_type__") is not None:
        _unsupported("a pattern by position for this class")
    if index >= len(names or ()):
        _raise("TypeError", f"{kind.__name__}() does not take this many patterns")
    return getattr(subject, names[index], _absent)
