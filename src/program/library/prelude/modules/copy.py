"""Copies. A value that cannot change is its own."""


def copy(x):
    kind = _type(x)
    if kind == "instance":
        if _special(x, "__copy__") is not None:
            return x.__copy__()
        for hook in ("__getstate__", "__setstate__", "__reduce__", "__reduce_ex__"):
            if _special(x, hook) is not None:
                _unsupported(f"a copy by way of `{hook}`")
        return x if _is_record(x) else _shallow(x)
    if kind in ("list", "set", "deque", "dict", "Counter", "defaultdict", "OrderedDict", "ndarray"):
        return x.copy()
    if kind == "module":
        _unsupported("a copy of a random generator, or of a module")
    if kind in ("iterator", "dict view"):
        _unsupported(f"a copy of this {kind}")
    return x


def deepcopy(x):
    return x.copy() if _type(x) == "ndarray" else _deep(x)
