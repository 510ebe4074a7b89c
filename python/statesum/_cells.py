"""Which names a notebook's cell has, and which of them get their values from the cells before it."""

import ast
import symtable
from collections.abc import Iterator


def _globals_in(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals_in(inner)


def _globals_of(statement: ast.AST) -> list[symtable.Symbol]:
    return list(_globals_in(symtable.symtable(ast.unparse(statement), "<cell>", "exec")))


def global_names(cell: ast.Module) -> list[str]:
    return sorted({symbol.get_name() for symbol in _globals_of(cell)})


def _first_uses(node: ast.AST) -> Iterator[tuple[str, ast.Name | None]]:
    """Each name in the order in which it is used, with its node if it is read there."""
    if isinstance(node, ast.Name):
        yield node.id, node if isinstance(node.ctx, ast.Load) else None
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield node.target.id, node.target
    elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        yield node.name, None
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0], None

    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
        parts.reverse()
    for part in parts:
        yield from _first_uses(part)


def names_from_before(cell: ast.Module) -> list[ast.Name]:
    """A global that the cell sets before it reads it may hold anything from an earlier run, and is left out."""
    first: dict[str, ast.Name | None] = {}
    for statement in cell.body:
        names = {symbol.get_name() for symbol in _globals_of(statement)}
        for name, node in _first_uses(statement):
            if name in names:
                first.setdefault(name, node)
    return [node for node in first.values() if node is not None]
