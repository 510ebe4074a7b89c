"""The methods and operators of collections.Counter."""


def most_common(self, n=None):
    ranked = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
    return ranked if n is None else ranked[: max(n, 0)]


def elements(self):
    return (item for item, count in self.items() for _ in range(count))


def total(self):
    return sum(self.values())


def update(self, source=None, /, **counts):
    for each in (source, counts):
        if _type(each) in ("dict", "Counter", "defaultdict") and not self:
            self._merge(each)
        else:
            _add_all(self, each, 1)


def subtract(self, source=None, /, **counts):
    _add_all(self, source, -1)
    _add_all(self, counts, -1)


def _count_each(self, items):
    """The tracer counts with this where the items depend on draws."""
    for item in items:
        self[item] += 1


def _add_all(self, source, sign):
    if _type(source) in ("dict", "Counter", "defaultdict", "OrderedDict"):
        for item, count in source.items():
            self[item] = self[item] + count if sign > 0 else self[item] - count
    elif source is not None:
        for item in source:
            self[item] += sign


def _combine(self, other, operator):
    if operator in ("+", "-"):
        _add_all(self, other, 1 if operator == "+" else -1)
    elif operator == "|":
        for item, count in other.items():
            if count > self[item]:
                self[item] = count
    elif operator == "&":
        for item in self:
            self[item] = min(self[item], other[item])
    else:
        _raise("TypeError", f"`{operator}` does not apply to two Counters")

    for item in [item for item, count in self.items() if count <= 0]:
        del self[item]
    return self


def _combined(self, other, operator):
    return _combine(self.copy(), other, operator)


def _signed(self, sign):
    result = self.copy()
    result.clear()
    return _combine(result, self, "+" if sign > 0 else "-")
