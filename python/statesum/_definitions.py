"""Writes live functions and classes into the listing."""

import ast
import functools
from collections.abc import Iterable, Mapping
from types import FunctionType
from typing import Any, Protocol

from ._errors import ModelError
from ._library import CACHED_FUNCTION, uncached
from ._listing import Listing
from ._private_names import mangle_private_names
from ._rebinding import Rebinder, Variable, arguments_of, locals_inside
from ._source import Source, find_definition, parse
from ._survey import Survey

# The keyword that makes `__init__` return at once, so that a live instance can be given its present attributes.
BLANK = "left_blank__"

ADDED_BY_PYTHON = {
    *("__module__", "__qualname__", "__doc__", "__dict__", "__weakref__"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "__firstlineno__", "__static_attributes__"),
}


def _code(text: str) -> ast.expr:
    """An expression that is written out just as this text."""
    return ast.Name(text, ast.Load())


class Writer(Protocol):
    """Writes the values and names the variables that a definition refers to."""

    listing: Listing
    survey: Survey
    data: list[str]

    def write(self, value: object) -> str: ...

    def write_all(self, values: Iterable[object]) -> str: ...

    def name_of(self, variable: Variable, node: ast.expr | ast.stmt, source: Source) -> str: ...


class Definitions:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._unfinished: set[int] = set()
        self.is_writing_arguments = False

    def add(self, value: Any, name: str) -> None:
        if id(value) in self._unfinished:
            raise ValueError(f"`{value.__name__}` is reached again through its own defaults or class attributes")

        self._unfinished.add(id(value))
        if isinstance(value, type):
            self._add_class(value, name)
        else:
            self._writer.listing.add_definition(*self._definition(value, name))
        self._unfinished.remove(id(value))

    def add_model(self, function: Any, name: str, arguments: Mapping[str, object], outcome: str) -> str:
        """Gives the outcome as it reads in the listing."""
        definition, source = self._definition(function, name, replaced=arguments)
        outcome = self._rebind_outcome(outcome, uncached(function), definition)
        if arguments:
            self._bind(definition, arguments)
        self._writer.listing.add_definition(definition, source)
        return outcome

    def _rebinder(self, function: FunctionType, source: Source, local_names: frozenset[str]) -> Rebinder:
        return Rebinder(function, source, functools.partial(self._writer.name_of, source=source), local_names)

    def _definition(self, value: Any, name: str, replaced: Mapping[str, object] = {}) -> tuple[ast.FunctionDef, Source]:
        function = uncached(value)
        source, node = find_definition(function)
        self._writer.survey.read(source, function.__globals__)
        if isinstance(node, ast.AsyncFunctionDef):
            raise source.error(node, "a model cannot use `async`")

        # Decorators have done their work already: the live value is what they made.
        definition = ast.parse(f"def {name}(): pass").body[0]
        assert isinstance(definition, ast.FunctionDef)
        ast.copy_location(definition, node)
        definition.args = node.args
        definition.body = node.body if isinstance(node.body, list) else [_returning(node.body)]
        mangle_private_names(definition, function)
        definition.body = self._rebinder(function, source, frozenset()).visit_body(definition)

        try:
            self._set_defaults(definition, function, replaced)
        except ValueError as error:
            raise source.error(node, f"a default of `{function.__name__}` cannot be used: {error}") from None
        if isinstance(value, CACHED_FUNCTION):
            settings = ", ".join(f"{key}={setting}" for key, setting in value.cache_parameters().items())
            definition.decorator_list = [_code(f"{self._writer.write(functools.lru_cache)}({settings})")]
        return definition, source

    def _set_defaults(
        self, definition: ast.FunctionDef, function: FunctionType, replaced: Mapping[str, object]
    ) -> None:
        def written(argument: ast.arg, value: object) -> ast.expr:
            self._writer.data.append(f"the default of {argument.arg}")
            return _code(self._writer.write(None if argument.arg in replaced else value))

        for argument in arguments_of(definition):
            argument.annotation = None

        signature = definition.args
        from_last = zip(
            reversed(signature.posonlyargs + signature.args), reversed(function.__defaults__ or ()), strict=False
        )
        signature.defaults = [written(argument, value) for argument, value in from_last][::-1]
        named = function.__kwdefaults__ or {}
        signature.kw_defaults = [
            written(each, named[each.arg]) if each.arg in named else None for each in signature.kwonlyargs
        ]

    def _bind(self, definition: ast.FunctionDef, arguments: Mapping[str, object]) -> None:
        """Makes the arguments defaults. Only keyword parameters can have those in any order."""
        signature = definition.args
        positional = signature.posonlyargs + signature.args
        missing: list[ast.expr | None] = [None] * (len(positional) - len(signature.defaults))
        signature.kw_defaults = [*missing, *signature.defaults, *signature.kw_defaults]
        signature.kwonlyargs = positional + signature.kwonlyargs
        signature.posonlyargs, signature.args, signature.defaults = [], [], []

        self.is_writing_arguments = True
        for index, name in enumerate(argument.arg for argument in signature.kwonlyargs):
            try:
                if name in arguments:
                    signature.kw_defaults[index] = _code(self._writer.write(arguments[name]))
            except ValueError as error:
                raise ModelError(f"the parameter `{name}` cannot be used: {error}") from None
        self.is_writing_arguments = False

    def _rebind_outcome(self, outcome: str, function: FunctionType, definition: ast.FunctionDef) -> str:
        try:
            expression = ast.parse(outcome, mode="eval")
        except SyntaxError:
            return outcome  # for the engine to report, unless there is none

        source = Source("outcome", tuple(outcome.splitlines()), parse(""))
        local_names = locals_inside(definition, frozenset({"result"}))
        return ast.unparse(self._rebinder(function, source, local_names).visit(expression))

    def _add_class(self, kind: type, name: str) -> None:
        if type(kind) is not type or hasattr(kind, "__dataclass_fields__"):
            raise ValueError(
                f"{kind.__name__} is not a plain class; give it no metaclass or decorator, and an __init__"
            )

        # All that the members need must stand before the class begins.
        bases = self._writer.write_all(base for base in kind.__bases__ if base is not object)
        members = {key: value for key, value in vars(kind).items() if key not in ADDED_BY_PYTHON}
        if members.get("__hash__", True) is None:
            del members["__hash__"]
        methods = {key: self._method(kind, key, value) for key, value in members.items() if _is_method(value)}
        attributes = [f"{key} = {self._writer.write(value)}" for key, value in members.items() if key not in methods]

        self._writer.data += [f"{kind.__name__}.{key}" for key in members if key not in methods]

        listing = self._writer.listing
        listing.add_line(f"class {name}({bases}):" if bases else f"class {name}:")
        for line in attributes or ["pass"]:
            listing.add_line(f"    {line}")
        for definition, source in methods.values():
            listing.add_definition(definition, source, indent="    ")

    def _method(self, kind: type, name: str, member: Any) -> tuple[ast.FunctionDef, Source]:
        function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
        definition, source = self._definition(function, name)
        if isinstance(member, property) and (member.fset or member.fdel):
            raise source.error(definition, "a model cannot use a property that has a setter or a deleter")
        if function is not member:
            definition.decorator_list.insert(0, _code(type(member).__name__))

        if name == "__init__" and kind in self._writer.survey.classes_with_instances:
            definition.args.kwonlyargs.append(ast.arg(BLANK))
            definition.args.kw_defaults.append(ast.Constant(False))
            definition.body.insert(0, ast.If(_code(BLANK), [ast.Return(None)], []))
        return definition, source

    def blank_arguments(self, kind: type) -> str:
        """The arguments that make an instance with no attributes."""
        initializer = vars(kind).get("__init__")
        if initializer is None:
            return ""

        code = initializer.__code__
        named = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
        return ", ".join(["None"] * (code.co_argcount - 1) + [f"{name}=None" for name in named] + [f"{BLANK}=True"])


def _returning(value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Return(value), value)


def _is_method(member: object) -> bool:
    return isinstance(uncached(member), (FunctionType, staticmethod, classmethod, property))
