"""Recovers the exact meaning of floats that the user wrote as arithmetic.

In a model, `p = 1 / 3` is one third. By the time that a function is passed to us, Python has rounded it.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}

LARGEST_EXPONENT = 1100


def looks_rounded(value: float) -> bool:
    return float(f"{value:.14g}") != value


class Spellings:
    """The rounded floats that arithmetic in the source gives, each with the exact values that were meant."""

    def __init__(self) -> None:
        self._meanings: dict[float, set[Fraction]] = {}

    def meaning(self, value: float) -> Fraction | None:
        meanings = self._meanings.get(value, set())
        return next(iter(meanings)) if len(meanings) == 1 else None

    def learn(self, node: ast.AST, namespace: Mapping[str, object]) -> tuple[int | float, Fraction] | None:
        """Notes all arithmetic under the node. If it is arithmetic itself, gives its value in Python and exactly."""
        match node:
            case ast.Constant(value):
                return self._known(value)
            case ast.Name(name):
                return self._known(namespace.get(name))
            case ast.UnaryOp(ast.USub(), operand):
                return self._combine(ast.Sub(), (0, Fraction(0)), self.learn(operand, namespace))
            case ast.BinOp(left, sign, right):
                return self._combine(sign, self.learn(left, namespace), self.learn(right, namespace))

        for child in ast.iter_child_nodes(node):
            self.learn(child, namespace)
        return None

    def _known(self, value: object) -> tuple[int | float, Fraction] | None:
        if type(value) is int and value.bit_length() <= LARGEST_EXPONENT:
            return value, Fraction(value)
        if type(value) is not float or value - value != 0:
            return None

        exact = self.meaning(value) if looks_rounded(value) else Fraction(repr(value))
        return None if exact is None else (value, exact)

    def _combine(
        self, sign: ast.operator, left: tuple[int | float, Fraction] | None, right: tuple[int | float, Fraction] | None
    ) -> tuple[int | float, Fraction] | None:
        if left is None or right is None or type(sign) not in OPERATORS:
            return None
        if isinstance(sign, ast.Pow) and (right[1].denominator != 1 or abs(right[1]) > LARGEST_EXPONENT):
            return None

        try:
            rounded = OPERATORS[type(sign)](left[0], right[0])
            exact = OPERATORS[type(sign)](left[1], right[1])
        except ArithmeticError:
            return None

        if isinstance(rounded, int):
            return self._known(rounded)
        self._meanings.setdefault(rounded, set()).add(exact)
        return rounded, exact
