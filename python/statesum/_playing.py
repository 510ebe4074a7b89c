"""Plays a policy while Python runs the model. Its columns are read from the frames that have called `decide`."""

import ast
import contextlib
import itertools
import linecache
import operator
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType, FunctionType
from typing import Any

from . import _engine
from ._errors import ModelError
from ._policies import Policy, Table, follow, variable_of
from ._source import find_definition

COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Player:
    def __init__(self, policy: Policy, model: Callable[..., object]) -> None:
        self._tables = policy.tables
        self._model = model
        self._by_call: dict[tuple[CodeType, int, int], Table] = {}
        self.begin()

    def begin(self) -> None:
        self._memory: int | None = 0
        self._earlier_picks = 0

    def pick(self, frame: FrameType, options: Sequence[Any], player: int, sees: object) -> Any:
        call = (frame.f_code, frame.f_lasti, player)
        if call not in self._by_call:
            self._by_call[call] = self._table_for(frame, player)
        table = self._by_call[call]

        shown = {"memory": self._memory, "earlier_picks": self._earlier_picks, "sees": sees, "options": tuple(options)}
        pick = table.pick(lambda column: self._value_of(column, frame, shown))
        self._memory = pick.memory
        self._earlier_picks += 1
        return table.among(options, pick)

    def _table_for(self, frame: FrameType, player: int) -> Table:
        """A table's line is that of the call, or the first of its statement."""
        tables = [table for table in self._tables if table.player == player and table.line <= frame.f_lineno]
        tables = [table for table in tables if table.line == max(each.line for each in tables)]
        if len(tables) > 1:
            tables = [table for table in tables if _normalized(table.call) == _normalized(_text_of_call(frame))]
        if len(tables) != 1:
            raise ModelError(f"the policy has no table that is just for the `decide` at line {frame.f_lineno}")
        return tables[0]

    def _value_of(self, column: _engine.PolicyColumn, frame: FrameType, shown: dict[str, Any]) -> Any:
        if not column.path:
            raise _not_shown(column)
        if column.function == "<global>":
            return follow(column.path, _found(frame.f_globals, variable_of(column.path), column))
        if column.function == "<call>":
            return follow(column.path, shown[variable_of(column.path)])
        if column.path.startswith("<"):
            part, _, loop = column.path.partition(" ")
            items, iterator = (self._find(f"{each} {_normalized(loop)}", column, frame) for each in "AB")
            return _progress(part, items, operator.length_hint(iterator))
        return follow(column.path, self._find(variable_of(column.path), column, frame))

    def _find(self, name: str, column: _engine.PolicyColumn, innermost: FrameType) -> Any:
        """In the innermost call of the column's function, or in a comprehension that this call runs."""
        function = column.function or getattr(self._model, "__name__", "")
        scopes: list[dict[str, Any]] = []
        frame: FrameType | None = innermost
        while frame is not None and frame.f_code.co_name != function:
            scopes = [*scopes, frame.f_locals] if frame.f_code.co_name in COMPREHENSIONS else []
            frame = frame.f_back

        scopes = [scope for scope in (*scopes, frame.f_locals if frame else {}) if name in scope]
        if not scopes or any(scope[name] is not scopes[0][name] for scope in scopes):
            raise _not_shown(column)
        return scopes[0][name]

    @contextlib.contextmanager
    def watching_loops(self) -> Iterator[None]:
        """Python hides how far a loop has come. So the functions whose loops matter get code that shows it."""
        columns = [column for table in self._tables for column in table.columns if column.path.startswith("<")]
        loops = {_normalized(column.path.partition(" ")[2]) for column in columns}
        names = {column.function or getattr(self._model, "__name__", "") for column in columns}
        originals = {each: each.__code__ for each in _functions_beside(self._model) if each.__name__ in names}
        try:
            for function in originals:
                function.__code__ = _with_visible_loops(function, loops)
            yield
        finally:
            for function, code in originals.items():
                function.__code__ = code


def _not_shown(column: _engine.PolicyColumn) -> ModelError:
    return ModelError(
        f"the policy goes by {column.name}, which Python does not show\n"
        "  help: keep what matters in a variable of the function that calls `decide`, under a name of its own"
    )


def _found(scope: dict[str, Any], name: str, column: _engine.PolicyColumn) -> Any:
    if name not in scope:
        raise _not_shown(column)
    return scope[name]


def _functions_beside(model: object) -> set[FunctionType]:
    """The model, and the functions and methods of its module."""
    values = [model, *getattr(model, "__globals__", {}).values()]
    members = [member for value in values if isinstance(value, type) for member in vars(value).values()]
    return {each for each in (*values, *members) if isinstance(each, FunctionType)}


def _normalized(text: str) -> str:
    return ast.unparse(ast.parse(f"({text})", mode="eval"))


def _text_of_call(frame: FrameType) -> str:
    first, last, start, end = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    source = "".join(linecache.getlines(frame.f_code.co_filename, frame.f_globals))
    place = ast.Pass(lineno=first or 1, end_lineno=last, col_offset=start or 0, end_col_offset=end)
    return ast.get_source_segment(source, place) or ""


def _progress(part: str, items: Any, left: int) -> Any:
    """As the engine keeps it: the position in a range is its next item."""
    if part != "<position>":
        return left if part == "<left>" else items
    done = len(items) - left
    return items.start + done * items.step if isinstance(items, range) else done


def _with_visible_loops(function: FunctionType, loops: set[str]) -> CodeType:
    """A loop over E keeps E in the variable "A E", and its iterator in "B E"."""
    source, definition = find_definition(function)
    if not isinstance(definition, ast.FunctionDef):
        return function.__code__

    def loops_in(node: ast.AST, texts: set[str]) -> list[ast.For]:
        return [each for each in ast.walk(node) if isinstance(each, ast.For) and ast.unparse(each.iter) in texts]

    for loop in loops_in(definition, loops):
        text = ast.unparse(loop.iter)
        if len(loops_in(loop, {text})) > 1:
            raise source.error(loop, f"the policy cannot tell this loop from the one over {text} inside it")
        items = ast.NamedExpr(ast.Name(f"A {text}", ast.Store()), loop.iter)
        iterator = ast.Call(ast.Attribute(items, "__iter__", ast.Load()), [], [])
        loop.iter = ast.copy_location(ast.NamedExpr(ast.Name(f"B {text}", ast.Store()), iterator), loop.iter)

    # The function around it gives it the same free variables.
    code = function.__code__
    first = "pass" if definition.name in code.co_freevars else f"global {definition.name}"
    module = ast.parse(f"def outer({', '.join(code.co_freevars)}): {first}")
    assert isinstance(module.body[0], ast.FunctionDef)
    module.body[0].body.append(definition)
    outer = compile(ast.fix_missing_locations(module), code.co_filename, "exec").co_consts[0]
    return next(each for each in outer.co_consts if isinstance(each, CodeType) and each.co_name == definition.name)
