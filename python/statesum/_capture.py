"""Writes a live function, and all that it reaches, as one model file.

Code comes from its source, and data from its present value. The variables of all modules and closures become globals
of that file, under their own names where those are free. Nothing of the user's is called.
"""

import ast
import builtins
import functools
import inspect
import keyword
import random
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

from ._cells import global_names, names_from_before
from ._definitions import Definitions
from ._library import exported_as, is_array, is_library, is_own_module, is_scalar, python_type_of, uncached
from ._listing import Listing
from ._literals import Literals, is_constant, plain_scalar, write_fraction
from ._rebinding import UNBOUND, Variable
from ._source import Source
from ._survey import Survey

MUTABLE_TYPES = (list, dict, set, deque)
SCALAR_TYPES = {bool: "bool_", int: "int64", float: "float64"}


@dataclass(frozen=True)
class Captured:
    listing: Listing
    name: str
    outcome: str
    data: list[str]  # the variables, defaults and class attributes that hold neither code nor a module


def capture(function: Any, arguments: Mapping[str, object], outcome: str) -> Captured:
    # What is shared, which classes have instances and how floats were spelled is known only at the end of a pass.
    survey = Survey()
    Capture(survey, is_final=False).run(function, arguments, outcome)
    return Capture(survey, is_final=True).run(function, arguments, outcome)


def capture_cell(cell: Source, namespace: dict[str, Any]) -> Listing:
    """The cell's statements, after all that they take from the namespace."""
    survey = Survey()
    Capture(survey, is_final=False).run_cell(cell, namespace)
    return Capture(survey, is_final=True).run_cell(cell, namespace)


class Capture(Literals):
    def __init__(self, survey: Survey, is_final: bool) -> None:
        super().__init__()
        self.survey = survey
        self.listing = Listing()
        self.data: list[str] = []
        self._is_final = is_final
        self._definitions = Definitions(self)

        self._taken: set[str] = set()
        self._renamed = 0
        self._variables: dict[Variable, str] = {}
        self._unread: set[Variable] = set()  # these have a name, and no value yet
        self._pending: deque[tuple[Variable, Source, ast.expr | ast.stmt]] = deque()

        # Both hold on to their objects, so that no identity is used twice.
        self._named: dict[int, tuple[object, str]] = {}
        self._seen: dict[int, object] = {}
        self._arrays: list[Any] = []

    def run(self, function: Any, arguments: Mapping[str, object], outcome: str) -> Captured:
        name = self._name_model(function, is_plain=not arguments)
        outcome = self._definitions.add_model(function, name, arguments, outcome)
        self._add_pending()
        return Captured(self.listing, name, outcome, self.data)

    def run_cell(self, cell: Source, namespace: dict[str, Any]) -> Listing:
        for name in global_names(cell.tree):
            variable = Variable.of_module(namespace, name)
            self._variables[variable] = self._fresh(name)
            self._unread.add(variable)
        for node in names_from_before(cell.tree):
            self.name_of(Variable.of_module(namespace, node.id), node, cell)

        self._add_pending()
        for statement in cell.tree.body:
            self.listing.add_definition(statement, cell)
        return self.listing

    def _add_pending(self) -> None:
        while self._pending:
            self._add_variable(*self._pending.popleft())

    def _name_model(self, function: Any, is_plain: bool) -> str:
        """A model with bound arguments is a copy, since its calls to itself must find the original defaults."""
        name = self._fresh(function.__name__ if function.__name__ != "<lambda>" else "model")
        if is_plain:
            self._named[id(function)] = function, name
            variable = Variable.seen_from(uncached(function), name)
            if variable.value is function:
                self._variables[variable] = name
        return name

    def _fresh(self, wanted: str) -> str:
        name = stem = wanted if wanted.isidentifier() and not keyword.iskeyword(wanted) else "value"
        while name in self._taken:
            self._renamed += 1
            name = f"{stem}__{self._renamed}"
        self._taken.add(name)
        return name

    def _hidden(self, wanted: str) -> str:
        """A name for what no variable holds. It must not catch a parameter or a local of that name."""
        return self._fresh(f"{wanted if wanted.isidentifier() else 'function'}__")

    def name_of(self, variable: Variable, node: ast.expr | ast.stmt, source: Source) -> str:
        if variable.is_qualified:
            self.survey.qualified.add(variable)
        if variable not in self._variables:
            # `settings.n` must not turn into the `n` of the function that reads it.
            choose = self._hidden if variable in self.survey.qualified else self._fresh
            self._variables[variable] = choose(variable.name)
            self._unread.add(variable)
        if variable in self._unread:
            self._unread.remove(variable)
            self._pending.append((variable, source, node))
        return self._variables[variable]

    def _add_variable(self, variable: Variable, source: Source, node: ast.expr | ast.stmt) -> None:
        name, value = self._variables[variable], variable.value
        if value is UNBOUND or getattr(builtins, name, UNBOUND) is value and callable(value):
            return

        try:
            if not self._add_code(value, name):
                self.listing.add_line(f"{name} = {self.write(value)}")
                self.data += [] if callable(value) else [name]
        except ValueError as error:
            raise source.error(node, f"the present value of `{variable.name}` cannot be used: {error}") from None

    def _add_code(self, value: Any, name: str) -> bool:
        """Imports or defines a module, function or class under the name. False for any other value."""
        if is_own_module(value):
            raise ValueError(f"a module of your own can be used only as `{name}.something`")

        if isinstance(value, ModuleType):
            self.listing.add_line(f"import {value.__name__} as {name}")
        elif export := exported_as(value):
            self.listing.add_line(f"from {export[0]} import {export[1]} as {name}")
        elif id(value) in self._named or not _is_definable(value):
            return False
        else:
            self._definitions.add(value, name)
        self._named[id(value)] = value, name
        return True

    def write(self, value: object) -> str:
        if is_scalar(value):
            return self._write_scalar(value)
        if is_constant(value):
            return super().write(value)
        if id(value) in self._named:
            return self._named[id(value)][1]
        if not isinstance(value, MUTABLE_TYPES) and not is_array(value):
            return super().write(value)

        if id(value) in self._seen and not self._is_final:
            self.survey.shared.add(id(value))
            return "None"
        self._seen[id(value)] = value
        text = super().write(value)
        return self._assign(value, "shared", text) if id(value) in self.survey.shared else text

    def _assign(self, value: object, wanted: str, text: str) -> str:
        name = self._hidden(wanted)
        self.listing.add_line(f"{name} = {text}")
        self._named[id(value)] = value, name
        return name

    def _import(self, module: str, member: str) -> str:
        name = self._hidden(member)
        self.listing.add_line(f"from {module} import {member} as {name}")
        return name

    def write_builtin(self, name: str) -> str:
        """Under its own name if that is free, since the engine knows the base of an exception only so."""
        variable = Variable.of_module({}, name)
        if name not in self._taken:
            self._variables[variable] = self._fresh(name)
        return name if self._variables.get(variable) == name else self._import("builtins", name)

    def write_infinity(self) -> str:
        return self._import("math", "inf")

    def write_rounded(self, value: float) -> str:
        meaning = None if self._definitions.is_writing_arguments else self.survey.spellings.meaning(value)
        if meaning is not None:
            return write_fraction(meaning)
        return super().write_rounded(value) if self._is_final else repr(value)

    def write_other(self, value: Any) -> str:
        if isinstance(value, type) and getattr(builtins, value.__name__, None) is value:
            return self.write_builtin(value.__name__)
        if isinstance(value, ModuleType) or exported_as(value) or _is_definable(value):
            name = self._hidden(value.__name__)
            self._add_code(value, name)
            return name
        if isinstance(value, (MethodType, BuiltinMethodType)):
            if getattr(value.__self__, value.__name__, None) != value:
                raise ValueError(f"the method `{value.__name__}` was replaced after it was taken from its object")
            return f"{self.write(value.__self__)}.{value.__name__}"
        if not is_library(type(value).__module__):
            return self._write_instance(value)
        return self._write_library_value(value)

    def _write_library_value(self, value: Any) -> str:
        kind = type(value)
        if kind is Counter:
            return f"{self.write(kind)}({self.write(dict(value))})"
        if kind is defaultdict:
            return f"{self.write(kind)}({self.write_all([value.default_factory, dict(value)])})"
        if kind is deque:
            return f"{self.write(kind)}({self.write_all([list(value), value.maxlen])})"
        if kind is functools.partial:
            named = "".join(f", {key}={self.write(item)}" for key, item in value.keywords.items())
            return f"{self.write(functools)}.partial({self.write_all([value.func, *value.args])}{named})"
        if is_array(value):
            return self._write_array(value)

        # Every draw is summed over, so a generator's state is of no account.
        if kind in (random.Random, random.SystemRandom):
            return self.write(random)
        if kind.__module__.startswith("numpy.random") and kind.__name__ == "RandomState":
            return self.write(sys.modules["numpy.random"])
        if kind.__module__.startswith("numpy.random") and kind.__name__ == "Generator":
            return self._assign(value, "generator", f"{self.write(sys.modules['numpy.random'])}.default_rng()")
        raise ValueError(f"a model has no values of type {kind.__name__}")

    def _write_array(self, array: Any) -> str:
        if array.ndim == 0 or 0 in array.shape[:-1]:
            raise ValueError(f"a model cannot take an array of the shape {array.shape}")
        for other in self._arrays:
            if sys.modules["numpy"].shares_memory(array, other):
                raise ValueError("this array shares its memory with another; take the slice in the model, or .copy()")
        self._arrays.append(array)

        items = self.write(_plain_items(array))
        return f"{self._import('numpy', 'array')}({items}, dtype={self.write(python_type_of(array.dtype))})"

    def _write_scalar(self, scalar: Any) -> str:
        kind = python_type_of(scalar.dtype)
        text = self.write(plain_scalar(scalar))
        return text if kind is None else f"{self._import('numpy', SCALAR_TYPES[kind])}({text})"

    def _write_instance(self, value: object) -> str:
        kind = type(value)
        if kind.__bases__ != (object,) or not hasattr(value, "__dict__"):
            raise ValueError(f"{kind.__name__} is not a plain class, with no base and no __slots__")

        self.survey.classes_with_instances.add(kind)
        blank = f"{self.write(kind)}({self._definitions.blank_arguments(kind)})"

        # The engine passes over a top-level call that might draw, as that of a class whose `__init__` does. So the
        # call stands in a class body, and no attribute is set by a statement that could be passed over unseen.
        holder = self._hidden("instance")
        self.listing.add_line(f"class {holder}: value = {blank}")
        name = self._assign(value, "instance", f"{holder}.value")
        for attribute, item in vars(value).items():
            text, stored = self.write(item), self._hidden("attribute")
            self.listing.add_line(f"{stored} = {text}")
            self.listing.add_line(f"{name}.{attribute} = {stored}")
        return name


def _is_definable(value: object) -> bool:
    return isinstance(uncached(value), FunctionType) or inspect.isclass(value)


def _plain_items(array: Any) -> list[object]:
    return [_plain_items(row) if array.ndim > 1 else plain_scalar(row) for row in array]
