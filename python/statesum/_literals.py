"""Writes plain Python values in the model language."""

import math
import sys
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._errors import note
from ._floats import looks_rounded

DEEPEST = 100


def is_constant(value: object) -> bool:
    """Whether it is a single value that has no identity to keep."""
    return type(plain_scalar(value)) in (type(None), bool, int, float, str, Fraction, Decimal)


def plain_scalar(value: Any) -> Any:
    numpy = sys.modules.get("numpy")
    if numpy is None or not isinstance(value, numpy.generic):
        return value

    # Through its text, so that float32(0.1) is one tenth as well.
    return float(str(value)) if isinstance(value, numpy.floating) else value.item()


def write_integer(value: int) -> str:
    # CPython's limit on digits does not apply to a Decimal.
    return str(Decimal(value))


def write_fraction(value: Fraction) -> str:
    numerator = write_integer(value.numerator)
    return numerator if value.denominator == 1 else f"{numerator}/{write_integer(value.denominator)}"


class Literals:
    """Raises ValueError for what it cannot write. Subclasses of the built-in types are among that."""

    def __init__(self) -> None:
        self._depth = 0

    def write(self, value: object) -> str:
        if self._depth > DEEPEST:
            raise ValueError(f"it contains itself, or is nested more than {DEEPEST} deep")

        self._depth += 1
        try:
            return self._write_by_type(plain_scalar(value))
        finally:
            self._depth -= 1

    def _write_by_type(self, value: Any) -> str:
        kind = type(value)
        if value is None or kind in (bool, str):
            return repr(value)
        if value is ...:
            return "..."
        if kind is int:
            return write_integer(value)
        if kind in (float, Decimal):
            return self._write_decimal(value)
        if kind is Fraction:
            return write_fraction(value)
        if kind is range:
            return f"{self.write_builtin('range')}({self.write_all([value.start, value.stop, value.step])})"
        return self._write_container(value)

    def _write_container(self, value: Any) -> str:
        kind = type(value)
        if kind is tuple:
            return f"({self.write_all(value)}{',' if len(value) == 1 else ''})"
        if kind is list:
            return f"[{self.write_all(value)}]"
        if kind is dict:
            return "{" + ", ".join(f"{self.write(key)}: {self.write(item)}" for key, item in value.items()) + "}"
        if kind in (set, frozenset):
            return f"{self.write_builtin(kind.__name__)}([{self.write_all(value)}])"
        return self.write_other(value)

    def _write_decimal(self, value: float | Decimal) -> str:
        if value != value:
            raise ValueError("nan is not a number")
        if abs(value) == math.inf:
            return self.write_infinity() if value > 0 else f"-{self.write_infinity()}"
        if isinstance(value, float) and looks_rounded(value):
            return self.write_rounded(value)
        return str(value)

    def write_all(self, values: Iterable[object]) -> str:
        return ", ".join(map(self.write, values))

    def write_builtin(self, name: str) -> str:
        return name

    def write_infinity(self) -> str:
        return "inf"

    def write_rounded(self, value: float) -> str:
        note(f"the float {value!r} is taken as exactly that decimal; a Fraction avoids the rounding")
        return repr(value)

    def write_other(self, value: object) -> str:
        raise ValueError(f"a value of type {type(value).__name__} has no form as a constant")
