"""What a question raises, and how it passes on a remark."""

import inspect
import warnings
from typing import NamedTuple


class Place(NamedTuple):
    """In the user's own file or cell. Both numbers count from 1."""

    file: str
    line: int
    column: int


class Error(Exception):
    """A question was not answered. `file`, `line` and `column` say where, or are None."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.file = place.file if place else None
        self.line = place.line if place else None
        self.column = place.column if place else None
        self.output: object = None  # from `run`: what the script has printed


class ModelError(Error):
    """A fault in the model, or in what was asked of it."""


class LimitError(Error):
    """A limit of memory, time, size or precision was reached.

    Where `prob` or `mean` ran out of time or memory, a short simulation may have given an `estimate`, with its
    `standard_error` and `trials`. The first two are tuples for the mean of a tuple.
    """

    estimate: float | tuple[float, ...] | None = None
    standard_error: float | tuple[float, ...] | None = None
    trials: int | None = None


class ToleranceError(LimitError):
    """The bounds could not be closed to the tolerance. They hold all the same, and `answer` has them."""

    answer: object


class MismatchError(Error):
    """Two routes to the answer disagree, so statesum or the hardware is at fault."""


class Note(UserWarning):
    """Something to know about an answer, which the program would print after `note:`."""


def note(text: str) -> None:
    """Warns at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, stacklevel=level)
