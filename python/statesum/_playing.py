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
        if column.function == "<call>":
            return follow(column.path, shown[variable_of(column.path)])
        if column.path.startswith("<"):
            part, _, loop = column.path.partition(" ")
            items, iterator = (self._find(f"{each} {_normalized(loop)}", column, frame) for each in "AB")
            return _progress(part, items, operator.length_hint(iterator))
        return follow(column.path, self._find(variable_of(column.path), column, frame))

    def _find(self, name: str, column: _engine.PolicyColumn, innermost: FrameType) -> Any:
        function = column.function or getattr(self._model, "__name__", "")
        frame: FrameType | None = innermost
        while frame is not None:
            if (frame.f_code.co_name == function or frame.f_code.co_name.startswith("<")) and name in frame.f_locals:
                return frame.f_locals[name]
            if frame.f_code is getattr(self._model, "__code__", None):
                break
            frame = frame.f_back
        if not column.function and name in innermost.f_globals:
            return innermost.f_globals[name]
        if column.others is not None:
            return ...
        raise ModelError(f"the policy goes by {column.name}, which Python does not show; give it a variable of its own")

    @contextlib.contextmanager
    def watching_loops(self) -> Iterator[None]:
        """Python hides how far a loop has come. So the functions whose loops matter get code that shows it."""
        scope = {**getattr(self._model, "__globals__", {}), "": self._model}
        columns = [column for table in self._tables for column in table.columns if column.path.startswith("<")]
        loops = {_normalized(column.path.partition(" ")[2]) for column in columns if column.function != "<call>"}
        functions = {scope.get(column.function, self._model) for column in columns if column.function != "<call>"}
        originals = {each: each.__code__ for each in functions if isinstance(each, FunctionType)}
        try:
            for function in originals:
                function.__code__ = _with_visible_loops(function, loops)
            yield
        finally:
            for function, code in originals.items():
                function.__code__ = code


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
