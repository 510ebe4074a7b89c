"""The methods of dicts that take keywords or call the model."""


def update(self, source=(), /, **entries):
    self._merge(source)
    self._merge(entries)


def fromkeys(keys, value=None, /):
    return {key: value for key in keys}


def _fromkeys_of_instance(self, keys, value=None, /):
    if _type(self) != "dict":
        _unsupported(f"fromkeys() on a {_type(self)}")
    return fromkeys(keys, value)


def _take_pairs(self, generator, result=None):
    for pair in generator:
        self._merge((pair,))
    return result


def _set_each(self, pairs):
    """The tracer fills a dict with this where its keys depend on draws."""
    for key, value in pairs:
        self[key] = value


def _missing(self, key, factory):
    self[key] = value = factory()
    return value


def has_key(self, key, /):
    return key in self


def iteritems(self):
    return iter(self.items())


def iterkeys(self):
    return iter(self.keys())


def itervalues(self):
    return iter(self.values())
