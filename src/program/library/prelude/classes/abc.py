"""Abstract base classes. `abstractmethod` is in C++."""


class ABC:
    __slots__ = ()
    __is_abstract_base__ = True


class ABCMeta:
    __is_partial__ = True
