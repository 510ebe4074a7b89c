"""Runs a script, a notebook or one of its cells, with exact values in place of the estimates that it prints."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._asking import as_error
from ._capture import capture_cell
from ._errors import note
from ._listing import FILE_NAME, Listing
from ._loading import as_text
from ._options import Options, engine_options
from ._progress import is_watched
from ._reading import Estimate, Number, read_number
from ._source import Source
from ._waiting import run_watched

if TYPE_CHECKING:
    from typing_extensions import Unpack

NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)[%!][a-zA-Z].*", re.MULTILINE)


@dataclass(frozen=True)
class Printed:
    """A printed number that depends on draws. Its value is an `Estimate` if it had to be simulated."""

    value: Number
    kind: Literal["mean", "limit"]
    line: int
    expression: str


class Output:
    """What a script prints, as `text`, and its `estimates` in that order. It prints as the program prints it."""

    def __init__(self, printout: _engine.Printout, listing: Listing) -> None:
        self._lines = printout.lines
        self.text = "".join(f"{line.text}\n" for line in self._lines)
        self.notes = tuple(listing.restore_lines(text) for text in printout.notes)
        self.estimates = tuple(
            Printed(
                read_number(each.number),
                "limit" if each.is_limit else "mean",
                listing.own_line(each.line),
                each.expression,
            )
            for line in self._lines
            for each in line.estimates
        )

    def __repr__(self) -> str:
        return "".join(line.as_text() for line in self._lines).removesuffix("\n")


def run(
    script: str | os.PathLike[str],
    parameters: Mapping[str, Any] | None = None,
    *,
    input: Sequence[str] = (),
    arguments: Sequence[str] = (),
    **options: Unpack[Options],
) -> Output:
    """Runs the file as Python would. `input` has the lines for `input()`, and `arguments` are `sys.argv[1:]`.

    If the script stops early, or an estimate cannot be had, the error's `output` has what was printed.
    """
    path = os.fsdecode(script)
    return _run(lambda: _engine.Script.from_file(path), Listing(), parameters, input, arguments, options)


def _texts(name: str, given: Sequence[str]) -> list[str]:
    if isinstance(given, str) or not all(isinstance(each, str) for each in given):
        raise TypeError(f"{name} is a list of strings, not {given!r}")
    return list(given)


def _run(
    parse: Callable[[], _engine.Script],
    listing: Listing,
    parameters: Mapping[str, Any] | None,
    inputs: Sequence[str],
    arguments: Sequence[str],
    keywords: Options,
) -> Output:
    given = as_text(parameters or {}), engine_options(keywords), _texts("input", inputs), _texts("arguments", arguments)
    output = None
    try:
        printout = run_watched(lambda watch: parse().run(*given, watch), keywords.get("progress", is_watched()))
        output = Output(printout, listing)
        for text in output.notes:
            note(text)
        printout.raise_its_error()
    except _engine.Failure as failure:
        error = as_error(failure, listing)
        error.output = output
        raise error from None

    if not keywords.get("simulate") and any(isinstance(each.value, Estimate) for each in output.estimates):
        note("some estimates are simulated, and not exact")
    return output


def _read_keywords(line: str, namespace: dict[str, Any]) -> dict[str, Any]:
    keywords: dict[str, Any] = eval(f"(lambda **keywords: keywords)({line})", namespace)
    return keywords


def run_cell(line: str, cell: str, namespace: dict[str, Any]) -> Output:
    """`line` has keywords as `run` takes them. The namespace is read, and never changed."""
    keywords = _read_keywords(line, namespace)
    inputs, arguments = keywords.pop("input", ()), keywords.pop("arguments", ())

    # The magic's own line is the first of the cell.
    text = NOTEBOOK_COMMAND.sub(r"\1pass", "\n" + cell)
    listing = capture_cell(Source("<cell>", tuple(text.split("\n")), ast.parse(text, "<cell>")), namespace)
    code = listing.text()
    options: Any = keywords
    return _run(lambda: _engine.Script.from_cell(code, FILE_NAME), listing, None, inputs, arguments, options)


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext statesum` calls this, and gives the cell magic `%%statesum`."""

    def statesum(line: str, cell: str) -> Output:
        """Runs the cell with exact values in place of its estimates."""
        return run_cell(line, cell, shell.user_ns)

    shell.register_magic_function(statesum, "cell")
