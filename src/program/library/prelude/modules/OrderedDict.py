"""What an OrderedDict has besides the methods of `dict`."""

from collections import OrderedDict as _OrderedDict


def move_to_end(self, key, last=True):
    value = self.pop(key)
    others = () if last else tuple(self.items())
    if others:
        self.clear()
    self[key] = value
    self.update(others)


def popitem(self, last=True):
    if not self:
        _raise("KeyError", "the OrderedDict is empty")
    key = tuple(self)[-1 if last else 0]
    return key, self.pop(key)


def fromkeys(iterable, value=None):
    return _OrderedDict((key, value) for key in iterable)


def _fromkeys_of_instance(self, iterable, value=None):
    return fromkeys(iterable, value)
