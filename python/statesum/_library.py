"""Tells the user's own code, which is copied into the listing, from libraries, which are imported there."""

import functools
import sys
import sysconfig
from types import ModuleType
from typing import Any, TypeGuard

# The engine has its own versions of these. Their functions do not all know where they are exported.
KNOWN_MODULES = (
    *("builtins", "random", "math", "itertools", "collections", "fractions", "functools", "statistics", "time"),
    *("statesum", "numpy.random", "numpy", "tqdm", "numba"),
)

CACHED_FUNCTION = type(functools.cache(len))


def is_library(module_name: str | None) -> bool:
    package = (module_name or "").partition(".")[0]
    if package not in sys.stdlib_module_names:
        return package in KNOWN_MODULES

    # The user's own file may bear the name of a standard module.
    file: str | None = getattr(sys.modules.get(package), "__file__", None)
    return file is None or file.startswith((sysconfig.get_path("stdlib"), sys.base_prefix))


def is_own_module(value: object) -> TypeGuard[ModuleType]:
    return isinstance(value, ModuleType) and not is_library(value.__name__)


def is_array(value: object) -> TypeGuard[Any]:
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(value) is numpy.ndarray


def is_scalar(value: object) -> TypeGuard[Any]:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.generic)


def python_type_of(dtype: Any) -> type | None:
    """What a model calls one of numpy's dtypes, or None for text. Raises ValueError if it has no such dtype."""
    if dtype.kind == "U":
        return None
    if dtype.kind in "bf" or (dtype.kind == "i" and dtype.itemsize == 8):
        return {"b": bool, "i": int, "f": float}[dtype.kind]
    raise ValueError(f"a model has no dtype {dtype}, which has rules of its own; convert it with .astype(int)")


def uncached(function: Any) -> Any:
    """The plain function inside one that `functools.cache` or numba has wrapped."""
    if isinstance(function, CACHED_FUNCTION):
        return function.__wrapped__
    return function.py_func if type(function).__module__ == "numba.core.registry" else function


def exported_as(value: object) -> tuple[str, str] | None:
    """The module and the name under which a library offers this function or class, or EVERYTHING."""
    if not callable(value) and value is not sys.modules["statesum"].EVERYTHING:
        return None

    for module in KNOWN_MODULES:
        members = vars(sys.modules[module]) if module in sys.modules else {}
        names = [name for name, member in members.items() if member is value and not name.startswith("_")]
        if names:
            own_name = getattr(value, "__name__", "")
            return module, own_name if own_name in names else names[0]

    home, name = getattr(value, "__module__", None), getattr(value, "__name__", "")
    if home and is_library(home) and getattr(sys.modules.get(home), name, None) is value:
        return home, name
    return None
