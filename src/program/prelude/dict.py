"""The methods of dicts that take keywords or call the model."""


def update(self, source=(), /, **entries):
    self._merge(source)
    self._merge(entries)


def fromkeys(keys, value=None, /):
    return {key: value for key in keys}


def _missing(self, key, factory):
    self[key] = value = factory()
    return value
