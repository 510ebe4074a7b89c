"""Building the containers. Their methods are those of `dict`, and those in files with their names."""

from tuples import _tuple_class


def Counter(source=None, /, **counts):
    if source is not None and _type(source) not in ("dict", "Counter", "defaultdict", "OrderedDict"):
        counter = _tally(source)
    else:
        counter = _tally(())
        counter._merge(source or {})
    if counts:
        counter.update(counts)
    return counter


def defaultdict(factory=None, source=(), /, **entries):
    result = _empty_default_dict(factory)
    result.update(source, **entries)
    return result


def OrderedDict(source=(), /, **entries):
    result = _empty_ordered_dict()
    result.update(source, **entries)
    return result


def namedtuple(typename, field_names, *, defaults=None, module=None):
    return _tuple_class(typename, field_names, () if defaults is None else tuple(defaults))
