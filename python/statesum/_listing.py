"""The model file that stands for a live function, and the way back from its lines to the user's own."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from . import _engine
from ._errors import Place
from ._source import Source

FILE_NAME = "<listing>"

EXCERPT = re.compile(r"\n *\d+ \| .*\n +\| *(\^+)")
LINE_MENTION = re.compile(r"(^|\bat |\bof |, )line (\d+)\b")
LONG_INTEGER = re.compile(r"(?<![\w.])\d{600,}(?![\w.])")


class Origin(NamedTuple):
    """A node of the listing, and the node that it was written from."""

    column: int
    width: int
    source: Source
    node: ast.expr | ast.stmt


class Listing:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._origins: dict[int, list[Origin]] = {}

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def add_line(self, line: str) -> None:
        self._lines.append(line)

    def add_definition(self, definition: ast.stmt, source: Source, indent: str = "") -> None:
        lines = ast.unparse(definition).split("\n")
        for original, written in _side_by_side(definition, _parse_for_places("\n".join(lines))):
            if isinstance(original, (ast.expr, ast.stmt)) and isinstance(written, (ast.expr, ast.stmt)):
                if hasattr(original, "lineno"):
                    before = lines[written.lineno - 1].encode()[: written.col_offset].decode(errors="ignore")
                    origin = Origin(len(indent + before) + 1, _width(written), source, original)
                    self._origins.setdefault(len(self._lines) + written.lineno, []).append(origin)
        self._lines += [indent + line for line in lines]

    def restore_error(self, message: str, place: Place | None) -> tuple[str, Place | None]:
        excerpt = EXCERPT.search(message)
        if place is None or excerpt is None or place.file != FILE_NAME:
            return self.restore_lines(message), place

        headline = message[: excerpt.start()].removeprefix(f"{FILE_NAME}:{place.line}:{place.column}: ")
        rest = self.restore_lines(message[excerpt.end() :])
        if place.line not in self._origins:
            return f"{headline}\n  note: in the present value {self._lines[place.line - 1][:200]}{rest}", None

        def distance(origin: Origin) -> tuple[int, int]:
            return abs(origin.column - place.column), abs(origin.width - len(excerpt[1]))

        _, _, source, node = min(self._origins[place.line], key=distance)
        real = source.place(node.lineno, node.col_offset)
        quoted = source.quote(node.lineno, node.col_offset, _width(node))
        return f"{source.heading(real)} {headline}\n{quoted}{rest}", real

    def restore_lines_in(self, answer: _engine.Answer) -> None:
        answer.notes = [self.restore_lines(text) for text in answer.notes]
        for table in answer.policy:
            table.line = self.own_line(table.line)
        for section in answer.sections:
            section.title = self.restore_lines(section.title)
            section.lines = [self.restore_lines(line) for line in section.lines]
            section.table = [[self.restore_lines(cell) for cell in row] for row in section.table]

    def restore_lines(self, text: str) -> str:
        return LINE_MENTION.sub(lambda match: f"{match[1]}line {self.own_line(int(match[2]))}", text)

    def own_line(self, line: int) -> int:
        origins = self._origins.get(line)
        return origins[0].node.lineno if origins else line


def _parse_for_places(text: str) -> ast.stmt:
    # CPython will not read a long decimal integer, and one in hexadecimal takes the same room.
    return ast.parse(LONG_INTEGER.sub(lambda match: "0x" + match[0][2:], text)).body[0]


def _width(node: ast.expr | ast.stmt) -> int:
    """A node that goes on below fills its line."""
    return (node.end_col_offset or 0) - node.col_offset if node.end_lineno == node.lineno else 1000


def _side_by_side(original: ast.AST, written: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    yield original, written

    # Before Python 3.12, the places inside an f-string are not to be trusted.
    if type(original) is type(written) and not isinstance(original, ast.JoinedStr):
        for pair in zip(ast.iter_child_nodes(original), ast.iter_child_nodes(written), strict=False):
            yield from _side_by_side(*pair)
