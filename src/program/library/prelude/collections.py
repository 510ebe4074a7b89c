"""Building a Counter or a defaultdict. Their methods are those of `dict`, and those in Counter.py."""


def Counter(source=None, /, **counts):
    if source is not None and _type(source) not in ("dict", "Counter", "defaultdict"):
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
