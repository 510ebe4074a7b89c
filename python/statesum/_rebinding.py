"""Rewrites one function's body, so that its outer variables bear their names in the listing."""

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CellType, FunctionType
from typing import Any

from ._library import is_own_module
from ._literals import write_integer
from ._source import Source

UNBOUND = object()

Function = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True)
class Variable:
    """A global of some module, a built-in, or a cell of a closure."""

    name: str
    home: int  # the identity of the namespace or the cell
    value: Any = field(compare=False)
    is_qualified: bool = field(default=False, compare=False)  # written as `module.name`

    @staticmethod
    def of_module(namespace: dict[str, Any], name: str) -> "Variable":
        home = vars(builtins) if name not in namespace and hasattr(builtins, name) else namespace
        return Variable(name, id(home), home.get(name, UNBOUND))

    @staticmethod
    def of_cell(cell: CellType, name: str) -> "Variable":
        try:
            return Variable(name, id(cell), cell.cell_contents)
        except ValueError:
            return Variable(name, id(cell), UNBOUND)

    @staticmethod
    def seen_from(function: FunctionType, name: str) -> "Variable":
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        return Variable.of_cell(cells[name], name) if name in cells else Variable.of_module(function.__globals__, name)


def arguments_of(function: Function) -> list[ast.arg]:
    return [node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg)]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The node and those under it, as far as they can bind a name in its scope."""
    yield node
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)):
        return
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield from _own_nodes(child)


def _bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.ExceptHandler():
            return node.name
    return None


def locals_inside(function: Function, enclosing: frozenset[str]) -> frozenset[str]:
    """The names that mean no outer variable within the function."""
    body: Sequence[ast.AST] = [function.body] if isinstance(function, ast.Lambda) else function.body
    nodes = [node for part in body for node in _own_nodes(part)]
    bound = {name for name in map(_bound_name, nodes) if name} | {argument.arg for argument in arguments_of(function)}
    declared_global = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    declared_nonlocal = {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
    return (enclosing | (bound - declared_nonlocal)) - declared_global


class Rebinder(ast.NodeTransformer):
    def __init__(
        self,
        function: FunctionType,
        source: Source,
        name_of: Callable[[Variable, ast.expr | ast.stmt], str],
        local_names: frozenset[str] = frozenset(),
    ) -> None:
        self._function = function
        self._source = source
        self._name_of = name_of
        self._locals = local_names

    def _inside(self, local_names: frozenset[str]) -> "Rebinder":
        return Rebinder(self._function, self._source, self._name_of, local_names)

    def _outer_name(self, name: str, node: ast.expr | ast.stmt) -> str:
        return name if name in self._locals else self._name_of(Variable.seen_from(self._function, name), node)

    def _variable_at(self, node: ast.expr) -> Variable | None:
        """The outer variable that `name` or `own_module.name` stands for."""
        if isinstance(node, ast.Name) and node.id not in self._locals:
            return Variable.seen_from(self._function, node.id)
        if isinstance(node, ast.Attribute) and (owner := self._variable_at(node.value)) and is_own_module(owner.value):
            return Variable(
                node.attr, id(vars(owner.value)), getattr(owner.value, node.attr, UNBOUND), is_qualified=True
            )
        return None

    def visit_Name(self, node: ast.Name) -> ast.expr:
        node.id = self._outer_name(node.id, node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        variable = self._variable_at(node)
        if variable is None:
            return self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            raise self._source.error(node, "a model cannot assign to a variable of another module")
        return ast.copy_location(ast.Name(self._name_of(variable, node), ast.Load()), node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        """A number keeps all the digits that were written, which a float may not hold."""
        if type(node.value) is int and node.value.bit_length() > 64:
            return ast.copy_location(ast.Name(write_integer(node.value), ast.Load()), node)
        if type(node.value) is not float or node.lineno > len(self._source.lines):
            return node

        written = self._source.lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset]
        try:
            is_same = float(written) == node.value
        except ValueError:
            is_same = False
        return ast.copy_location(ast.Name(written.decode(), ast.Load()), node) if is_same else node

    def visit_Global(self, node: ast.Global) -> ast.stmt:
        if set(node.names) & set(self._function.__code__.co_freevars):
            raise self._source.error(node, "this name is both a global and a variable of the closure; rename one")
        node.names = [self._outer_name(name, node) for name in node.names]
        return node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> list[ast.stmt]:
        """The variables of a live closure are globals of the listing."""
        inner = ast.Nonlocal([name for name in node.names if name in self._locals])
        outer = ast.Global([self._outer_name(name, node) for name in node.names if name not in self._locals])
        parts: list[ast.Nonlocal | ast.Global] = [inner, outer]
        return [ast.copy_location(part, node) for part in parts if part.names]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        node.name = self._outer_name(node.name, node)
        return self._visit_all_but_name(node)

    def _visit_all_but_name(self, node: ast.FunctionDef) -> ast.stmt:
        for argument in arguments_of(node):
            argument.annotation = None
        node.returns = None

        node.args = self.visit(node.args)
        node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        node.body = self.visit_body(node)
        return node

    def visit_body(self, node: ast.FunctionDef) -> list[ast.stmt]:
        # A docstring is the one thing that would be written over several lines, and then not survive indenting.
        body = node.body if ast.get_docstring(node) is None else node.body[1:] or [ast.Pass()]
        block = ast.Module(body, [])
        self._inside(locals_inside(node, self._locals)).generic_visit(block)
        return block.body

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        node.args = self.visit(node.args)
        node.body = self._inside(locals_inside(node, self._locals)).visit(node.body)
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt:
        node.name = self._outer_name(node.name, node)
        node.bases = [self.visit(base) for base in node.bases]

        # Methods do not see the names of their class's body.
        members = {name for part in node.body for name in map(_bound_name, _own_nodes(part)) if name}
        for part in node.body:
            if isinstance(part, ast.FunctionDef):
                self._visit_all_but_name(part)
            else:
                self._inside(self._locals | members).visit(part)
        return node

    def _visit_comprehension(self, node: Comprehension) -> ast.expr:
        # The first iterable is evaluated outside.
        first = node.generators[0]
        iterable, first.iter = self.visit(first.iter), ast.Constant(None)
        targets = {name for each in node.generators for name in map(_bound_name, ast.walk(each.target)) if name}
        self._inside(self._locals | targets).generic_visit(node)
        first.iter = iterable
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension
