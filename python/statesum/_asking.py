"""The way of every question: load the model, run the engine, and pass on its notes and errors."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _engine
from ._errors import Error, LimitError, MismatchError, ModelError, Place, ToleranceError, note
from ._listing import Listing
from ._loading import Model, load
from ._options import READERS, Options, engine_options
from ._progress import is_watched
from ._waiting import run_watched

Result = TypeVar("Result")

ERROR_CLASSES = {_engine.FailureKind.fault: ModelError, _engine.FailureKind.mismatch: MismatchError}

# Quotations of the model are matched too, so that they are left as they are.
QUOTATION_OR_FLAG = re.compile(r"^ *\d+ \| .*|`[^`\n]*`|'[^'\n]*'|(?<![\w-])--([a-z]+(?:-[a-z]+)?)", re.MULTILINE)


def ask(
    question: str,
    model: Model,
    parameters: Mapping[str, Any] | None,
    keywords: Options,
    read: Callable[[_engine.Answer], Result],
) -> Result:
    answer = _solve(_engine.Question[question], model, {} if parameters is None else parameters, keywords)
    for text in answer.notes:
        note(text)
    if question == "prob" and answer.unfinished and answer.unfinished.text != "0":
        note(f"some runs never end, with a chance of {answer.unfinished.text}; they are no successes")

    result = read(answer)
    if not answer.within_tolerance:
        error = ToleranceError(
            f"the bounds hold, but could not be closed to the tolerance\n{answer.as_text()}"
            "  help: raise `tol`, accept an absolute width with `abs_tol`, or take this error's `answer`"
        )
        error.answer = result
        raise error
    return result


def _solve(
    question: _engine.Question, model: Model, parameters: Mapping[str, Any], keywords: Options
) -> _engine.Answer:
    options = engine_options(keywords)
    loaded = load(model, parameters, options)
    options.outcome = loaded.outcome

    try:
        answer = run_watched(
            lambda watch: loaded.parse().ask(question, loaded.parameters, options, watch),
            shows_progress=keywords.get("progress", is_watched()),
        )
    except _engine.Failure as failure:
        raise as_error(failure, loaded.listing) from None

    if loaded.listing:
        loaded.listing.restore_lines_in(answer)
    return answer


def as_error(failure: _engine.Failure, listing: Listing | None) -> Error:
    kind, message, file, line, column, number, parts = failure.args
    place = Place(file.removeprefix("--"), line, column) if line else None
    if listing:
        message, place = listing.restore_error(message, place)

    message = QUOTATION_OR_FLAG.sub(_as_keyword, re.sub("^error: |^--(?=outcome:)", "", message))
    error = ERROR_CLASSES.get(kind, LimitError)(message, place)
    if isinstance(error, LimitError):
        _add_estimate(error, number, parts)
    return error


def _add_estimate(error: LimitError, number: _engine.Number | None, parts: list[_engine.Number]) -> None:
    if number:
        error.estimate = float(number.text)
        error.standard_error = float(number.standard_error)
        error.trials = int(number.trials)
    elif parts:
        error.estimate = tuple(float(part.text) for part in parts)
        error.standard_error = tuple(float(part.standard_error) for part in parts)
        error.trials = int(parts[0].trials)


def _as_keyword(match: re.Match[str]) -> str:
    """The engine's advice names the program's flags."""
    keyword = "in_" if match[1] == "in" else (match[1] or "").replace("-", "_")
    return f"`{keyword}=`" if keyword in (*READERS, "input") else match[0]
