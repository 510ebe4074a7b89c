"""Turns the engine's text into Python values."""

import ast
import math
import re
import sys
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any, TypeAlias

from . import _engine
from ._errors import LimitError

# CPython refuses to read an integer beyond a number of digits that can be set no lower than this.
ALWAYS_READABLE_DIGITS = 640

STRING_OR_NUMBER = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(-?\binf\b|-?\d[\d./]*(?:e[-+]?\d+)?)""")


@dataclass(frozen=True)
class Bounds:
    """A number that is certain to lie from `low` to `high`. `value` is the best estimate of it."""

    value: Decimal
    low: Decimal
    high: Decimal

    def __float__(self) -> float:
        result = float(self.value)
        if self.value.is_finite() and (math.isinf(result) or 0 < self.value.copy_abs() < sys.float_info.min):
            raise OverflowError(f"{self.value} is outside the range of a float; use .value, which is a Decimal")
        return result

    def __contains__(self, number: int | float | Fraction | Decimal) -> bool:
        return self.low <= number and self.high >= number

    def __repr__(self) -> str:
        return f"Bounds(value={self.value}, low={self.low}, high={self.high})"


@dataclass(frozen=True)
class Estimate:
    """A simulated number. A chance for which no success was seen has an `upper_bound`, with 95% confidence."""

    estimate: float
    standard_error: float
    trials: int
    upper_bound: float | None = None

    def __float__(self) -> float:
        return self.estimate


# The only floats are inf and -inf.
Number: TypeAlias = int | Fraction | float | Bounds | Estimate


def read_integer(digits: str) -> int:
    if len(digits) <= ALWAYS_READABLE_DIGITS:
        return int(digits)
    if digits.startswith("-"):
        return -read_integer(digits[1:])

    half = len(digits) // 2
    shift: int = 10**half
    return read_integer(digits[:-half]) * shift + read_integer(digits[-half:])


def read_rational(text: str) -> int | Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(read_integer(numerator), read_integer(denominator)) if denominator else read_integer(numerator)


def read_exact(text: str) -> int | Fraction | float:
    return float(text) if text.endswith("inf") else read_rational(text)


def read_decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        raise LimitError(f"the exponent of {text} is too large even for a Decimal") from None


def read_number(number: _engine.Number) -> Number:
    if number.trials:
        upper_bound = float(number.upper_bound) if number.upper_bound else None
        return Estimate(float(number.text), float(number.standard_error), int(number.trials), upper_bound)
    if number.is_bounds:
        return Bounds(read_decimal(number.text), read_decimal(number.low), read_decimal(number.high))
    return read_exact(number.text)


def read_value(text: str) -> Any:
    """A value of the model. It is written as Python would, except for fractions and the length of integers."""
    if text.isdecimal():
        return read_integer(text)

    marked = STRING_OR_NUMBER.sub(lambda match: match[1] or f"number('{match[2]}')", text)
    return _evaluate(ast.parse(marked, mode="eval").body)


def _read_exact_or_real(text: str) -> int | Fraction | float | Decimal:
    return read_decimal(text) if "." in text or "e" in text else read_exact(text)


CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    "number": _read_exact_or_real,
    "set": set,
    "frozenset": frozenset,
    "range": range,
    "deque": deque,
}


def _evaluate(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name("Ellipsis"):
            return ...
        case ast.Tuple(items):
            return tuple(map(_evaluate, items))
        case ast.List(items):
            return list(map(_evaluate, items))
        case ast.Set(items):
            return set(map(_evaluate, items))
        case ast.Dict(keys, values):
            return dict(zip(map(_evaluate, keys), map(_evaluate, values), strict=True))
        case ast.Call(ast.Name(name), arguments, keywords) if name in CONSTRUCTORS:
            named = {str(keyword.arg): _evaluate(keyword.value) for keyword in keywords}
            return CONSTRUCTORS[name](*map(_evaluate, arguments), **named)
    raise ValueError(f"statesum cannot read back the value {node and ast.unparse(node)}")


def as_key(outcome: Any) -> Hashable:
    """Lists become tuples, sets frozensets, and dicts frozensets of their items."""
    if isinstance(outcome, (tuple, list, deque)):
        return tuple(map(as_key, outcome))
    if isinstance(outcome, dict):
        return frozenset(map(as_key, outcome.items()))
    key: Hashable = frozenset(outcome) if isinstance(outcome, set) else outcome
    return key
