"""The best picks, as something to call."""

import ast
import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, ItemsView, Iterable, KeysView, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _engine
from ._errors import ModelError
from ._library import is_array, is_scalar
from ._reading import as_key, read_value

# Floats drift from the exact numbers that they stand for.
ROUNDINGS = (None, 9)

VIEWS = (KeysView, ValuesView, ItemsView)
PLACED_OPTION = re.compile(r"options\[(\d+)\]")


@dataclass(frozen=True)
class Section:
    """Lines of text, then a table whose first row is its heading."""

    title: str
    lines: tuple[str, ...]
    table: tuple[tuple[str, ...], ...]


def _key(value: Any, is_unordered: bool, digits: int | None) -> Hashable:
    """Equal for a value of Python's and the engine's exact twin of it, once they are rounded to that many digits."""
    if is_array(value) or is_scalar(value):
        value = value.tolist()
    if isinstance(value, (float, Fraction, Decimal)) and digits is not None and -(10**15) < value < 10**15:
        return round(float(value), digits)
    if isinstance(value, (list, tuple, *VIEWS)):
        items = [_key(item, is_unordered, digits) for item in value]
        return tuple(sorted(items, key=repr) if is_unordered and isinstance(value, list) else items)
    return as_key(value)


class Texts:
    """Finds a live value among some that the engine has written: by its text, else by its value, else nearly."""

    def __init__(self, texts: Sequence[str], is_unordered: bool = False) -> None:
        self._is_unordered = is_unordered
        self._by_text = {text: place for place, text in enumerate(texts)}
        self._by_key: dict[tuple[int | None, Hashable], list[int]] = defaultdict(list)
        for text, place in self._by_text.items():
            with contextlib.suppress(ValueError, SyntaxError):  # a record, which goes by its text
                for digits in ROUNDINGS:
                    self._by_key[digits, _key(read_value(text), is_unordered, digits)].append(place)

    def match(self, value: Any) -> tuple[int, int] | None:
        """How loosely it matches, and the place. Nothing if no text fits it, or two do equally well."""
        names = [repr(getattr(value, each, None)) for each in ("__qualname__", "__name__") if callable(value)]
        for text in (repr(value), *names, *(() if isinstance(value, str) else (str(value),))):
            if text in self._by_text:
                return 0, self._by_text[text]
        for looseness, digits in enumerate(ROUNDINGS, 1):
            with contextlib.suppress(TypeError):  # it cannot be hashed
                if len(places := self._by_key.get((digits, _key(value, self._is_unordered, digits)), [])) == 1:
                    return looseness, places[0]
        return None


class Table:
    """The picks of one player at one call of `decide`."""

    def __init__(self, table: _engine.PolicyTable) -> None:
        self.line, self.call, self.player, self.columns = table.line, table.call, table.player, table.columns
        self._texts = [Texts(column.values, column.is_unordered) for column in self.columns]
        picks = table.picks
        self._rows = [(row.ranges, picks[row.pick]) for row in table.rows]
        self._known: dict[tuple[int, ...], _engine.PolicyPick] = {}
        self._options = {pick.option: Texts([pick.option]) for pick in picks}

    def pick(self, value_of: Callable[[_engine.PolicyColumn], Any]) -> _engine.PolicyPick:
        values = [value_of(column) for column in self.columns]
        places = tuple(map(self._place, self.columns, self._texts, values))
        if places not in self._known:
            for ranges, pick in self._rows:
                if all(first <= place <= last for place, (first, last) in zip(places, ranges, strict=True)):
                    self._known[places] = pick
                    break
            else:
                state = ", ".join(f"{each.name} = {value!r}" for each, value in zip(self.columns, values, strict=True))
                raise ModelError(f"the policy has no pick at line {self.line} for {state}; the game never comes there")
        return self._known[places]

    @staticmethod
    def _place(column: _engine.PolicyColumn, texts: Texts, value: Any) -> int:
        if match := texts.match(value):
            return match[1]
        return -1 if column.others is None else column.others

    def among(self, options: Sequence[Any], pick: _engine.PolicyPick) -> Any:
        if placed := PLACED_OPTION.fullmatch(pick.option):
            return options[int(placed[1])]
        matches = [(match, option) for option in options if (match := self._options[pick.option].match(option))]
        if matches:
            return min(matches, key=lambda each: each[0])[1]
        raise ModelError(f"the policy's pick at line {self.line}, {pick.option}, is not among the options {options}")


class Policy(tuple[Section, ...]):
    """A section for each `decide` and player. Called with the variables of a section, it gives the best pick."""

    tables: tuple[Table, ...]

    def __new__(cls, sections: Iterable[Section], tables: Iterable[Table] = ()) -> "Policy":
        policy = super().__new__(cls, sections)
        policy.tables = tuple(tables)
        return policy

    def __reduce__(self) -> tuple[object, ...]:
        """A copy keeps only the sections."""
        return tuple, (tuple(self),)

    def at(self, *, line: int | None = None, player: int | None = None) -> "Policy":
        """The part for that line, for that player, or for both."""
        places = [
            place
            for place, table in enumerate(self.tables)
            if line in (None, table.line) and player in (None, table.player)
        ]
        return Policy((self[place] for place in places), (self.tables[place] for place in places))

    def __call__(self, columns: Mapping[str, Any] = {}, /, **variables: Any) -> Any:
        """A column whose heading is no name goes in the mapping. `passes_left` stands for that of a loop."""
        if len(self.tables) != 1:
            choices = ", ".join(f"at(line={table.line}, player={table.player})" for table in self.tables)
            raise ModelError(f"the policy has {len(self.tables)} tables, and a call needs one: {choices}")

        table, given = self.tables[0], {**columns, **variables}
        pick = table.pick(lambda column: _given_value(column, given))
        if "options" in given:
            return table.among(list(given["options"]), pick)
        try:
            return read_value(pick.option)
        except (ValueError, SyntaxError):
            raise TypeError(f"the pick is {pick.option}; give `options=` to get it as an object") from None


def _given_value(column: _engine.PolicyColumn, given: dict[str, Any]) -> Any:
    if column.name in given:
        return given[column.name]
    if column.path.startswith("<left>") and "passes_left" in given:
        return given["passes_left"]
    if variable_of(column.path) not in given:
        raise TypeError(f"the policy needs the value of `{column.name}`")
    return follow(column.path, given[variable_of(column.path)])


def variable_of(path: str) -> str:
    return re.split(r"[.\[]", path)[0]


def follow(path: str, variable: Any) -> Any:
    """The part of the variable that a column's path names."""

    def part(node: ast.expr) -> Any:
        match node:
            case ast.Attribute(whole, name):
                return getattr(part(whole), name)
            case ast.Subscript(whole, key):
                items = part(whole)
                return (list(items) if isinstance(items, VIEWS) else items)[read_value(ast.unparse(key))]
        return variable

    return part(ast.parse(path, mode="eval").body)
