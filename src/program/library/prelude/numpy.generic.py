"""The methods of numpy's scalars; see scalars.h."""

from ndarray import _converted
from numpy import _dtype_name


def item(self):
    return _bare(self)


def astype(self, dtype):
    name = _dtype_name(dtype)
    return _scalar(_converted(self, name), name)


def any(self):
    return _scalar(bool(self), "bool")


def sum(self):
    return self + 0


all = any
tolist = item
