"""Finds the source of a live function, and proves that it is the source that Python runs."""

import __future__

import ast
import copy
import functools
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType

from ._errors import ModelError, Place

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# A line number that no other definition has.
MARK = 2**30


@dataclass(frozen=True)
class Source:
    file: str
    lines: tuple[str, ...]
    tree: ast.Module

    def place(self, line: int, byte_offset: int) -> Place:
        return Place(self.file, line, len(self.lines[line - 1].encode()[:byte_offset].decode(errors="ignore")) + 1)

    def heading(self, place: Place) -> str:
        """Begins a message. IPython compiles a cell under a made-up path, and knows which cell that was."""
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        describe = getattr(shell and shell.compile, "format_code_name", None)
        label = describe(self.file) if describe else None
        return f"{' '.join(label) if label else self.file}:{place.line}:{place.column}:"

    def quote(self, line: int, byte_offset: int, width: int) -> str:
        """The line with carets under it, as the engine shows one."""
        shown = self.lines[line - 1].rstrip().replace("\t", " ")
        indent = self.place(line, byte_offset).column - 1
        return f"{line:>5} | {shown}\n      | {' ' * indent}{'^' * max(1, min(width, len(shown) - indent))}"

    def error(self, node: ast.expr | ast.stmt, message: str) -> ModelError:
        place = self.place(node.lineno, node.col_offset)
        quoted = self.quote(node.lineno, node.col_offset, (node.end_col_offset or 0) - node.col_offset)
        return ModelError(f"{self.heading(place)} error: {message}\n{quoted}", place)


@functools.lru_cache(maxsize=256)
def parse(text: str) -> ast.Module:
    """Text that does not parse defines nothing. The tree is shared, so it must not be changed."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def find_definition(function: FunctionType) -> tuple[Source, Definition]:
    """The definition is a copy, which the caller may change."""
    code = function.__code__
    lines = _lines_of(function)
    source = Source(code.co_filename, tuple(lines), parse("".join(lines)))

    candidates = [
        (statement, node)
        for statement in source.tree.body
        if (statement.end_lineno or 0) >= code.co_firstlineno >= _first_line(statement)
        for node in ast.walk(statement)
        if isinstance(node, Definition) and _first_line(node) == code.co_firstlineno
    ]
    for statement, node in candidates:
        # A file is compiled whole, and a cell statement by statement. The bytecode can differ between the two.
        for statements in (source.tree.body, [statement]):
            if _fingerprint(code) in _compiled_forms(statements, node, code):
                return source, copy.deepcopy(node)

    raise ModelError(
        f"the source of `{function.__qualname__}` in {code.co_filename} is not the code that Python is running\n"
        "  help: if the file was edited, reload its module; or pass the model as 'file.py:name'",
        Place(code.co_filename, code.co_firstlineno, 1),
    )


def _lines_of(function: FunctionType) -> list[str]:
    file = function.__code__.co_filename
    linecache.checkcache(file)
    try:
        return linecache.getlines(file, function.__globals__) or inspect.findsource(function.__code__)[0]
    except OSError:
        raise ModelError(
            f"Python has not kept the source of `{function.__qualname__}`, which was defined in {file}\n"
            "  help: define it in a file, a notebook or IPython; the plain prompt keeps source from Python 3.13 on"
        ) from None


def _first_line(node: ast.stmt | ast.Lambda) -> int:
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return decorators[0].lineno if decorators else node.lineno


def _compiled_forms(statements: list[ast.stmt], node: Definition, like: CodeType) -> list[object]:
    """The fingerprints of what the definition compiles to, as a part of the statements."""
    line = like.co_firstlineno
    if isinstance(node, ast.Lambda):
        statements, line = _with_mark(statements, node), MARK

    flags = like.co_flags & __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = compile(ast.Module(statements, []), like.co_filename, "exec", flags, dont_inherit=True)
    except SyntaxError:
        return []
    return [_fingerprint(code) for code in _nested(module) if code.co_firstlineno == line]


def _with_mark(statements: list[ast.stmt], node: ast.Lambda) -> list[ast.stmt]:
    """A copy in which this lambda can be told from others on its line."""
    marked = copy.copy(node)
    marked.lineno, marked.end_lineno = MARK, MARK + 1
    return [
        copy.deepcopy(statement, {id(node): marked})
        if _first_line(statement) <= node.lineno <= (statement.end_lineno or 0)
        else statement
        for statement in statements
    ]


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _fingerprint(code: CodeType) -> object:
    constants = [_fingerprint(each) if isinstance(each, CodeType) else (type(each), each) for each in code.co_consts]
    arguments = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount
    return code.co_name, code.co_code, code.co_names, code.co_varnames, code.co_freevars, arguments, constants
