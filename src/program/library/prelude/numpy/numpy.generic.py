"""The methods of numpy's scalars; see scalars.h."""

from numpy._dtypes import _converted, _dtype_name
from numpy._elementwise import clip, round
from numpy._reductions import max, mean, min, sum


def item(self):
    return _bare(self)


def astype(self, dtype):
    name = _dtype_name(dtype)
    return _scalar(_converted(self, name), name)


def any(self):
    return _scalar(bool(self), "bool")


all = any
tolist = item
