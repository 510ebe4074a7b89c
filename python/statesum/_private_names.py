"""Within a class `Purse`, Python reads `__coins` as `_Purse__coins`.

The listing may rename the class, or leave it out.
"""

import ast
from types import FunctionType


def mangle_private_names(definition: ast.FunctionDef, function: FunctionType) -> None:
    """Spells the private names out, for the class in which the function was written."""
    owner = _enclosing_class(function).lstrip("_")
    if owner:
        for part in [definition.args, *definition.body]:
            _mangle(part, owner)


def _enclosing_class(function: FunctionType) -> str:
    # In a qualified name each function is followed by `<locals>`, and a class is not.
    parts = getattr(function.__code__, "co_qualname", function.__qualname__).split(".")
    classes = [
        part for part, after in zip(parts, parts[1:], strict=False) if part.isidentifier() and after != "<locals>"
    ]
    return classes[-1] if classes else ""


def _mangle(node: ast.AST, owner: str) -> None:
    def mangled(name: str) -> str:
        return f"_{owner}{name}" if name.startswith("__") and not name.endswith("__") else name

    match node:
        case ast.Name():
            node.id = mangled(node.id)
        case ast.Attribute():
            node.attr = mangled(node.attr)
        case ast.arg():
            node.arg = mangled(node.arg)
        case ast.FunctionDef() | ast.ClassDef():
            node.name = mangled(node.name)
        case ast.Global() | ast.Nonlocal():
            node.names = [mangled(name) for name in node.names]

    # The body of an inner class has its own private names, which the engine sees to.
    for child in node.bases if isinstance(node, ast.ClassDef) else ast.iter_child_nodes(node):
        _mangle(child, owner)
