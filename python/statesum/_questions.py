"""One function for each question.

Each takes a model, which is a function, a "file.py:name" string or a path; its parameters; and options as keywords.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ._answers import (
    Distribution,
    Explanation,
    Extreme,
    Marginals,
    Recurrence,
    Samples,
    Strategy,
    number_of,
    number_or_parts,
)
from ._asking import ask
from ._loading import Model
from ._options import Options
from ._reading import Number

if TYPE_CHECKING:
    from typing_extensions import Unpack

Parameters: TypeAlias = Mapping[str, Any] | None


def count(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Number:
    """The number of runs that succeed."""
    return ask("count", model, parameters, options, number_of)


def total(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Number:
    """The summed weight of the successes. With `counts=True` draws weigh 1, which gives a partition function."""
    return ask("total", model, parameters, options, number_of)


def prob(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Number | Strategy:
    """The chance of success among the runs that are kept. With `policy=True` it comes in a Strategy."""
    if options.get("policy"):
        return ask("prob", model, parameters, options, Strategy)
    return ask("prob", model, parameters, options, number_of)


def mean(
    model: Model, parameters: Parameters = None, **options: Unpack[Options]
) -> Number | tuple[Number, ...] | Strategy:
    """The mean of the outcome, or of each part of a tuple. With `policy=True` it comes in a Strategy."""
    if options.get("policy"):
        return ask("mean", model, parameters, options, Strategy)
    return ask("mean", model, parameters, options, number_or_parts)


def variance(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Number | tuple[Number, ...]:
    """The variance of the outcome, or of each part of a tuple."""
    return ask("variance", model, parameters, options, number_or_parts)


def dist(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Distribution:
    """Each outcome's chance, or with `counts=True` its number of runs. `top` keeps only the likeliest."""
    return ask("dist", model, parameters, options, Distribution)


def max(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Extreme:
    """The largest outcome, and how many runs reach it."""
    return ask("max", model, parameters, options, Extreme)


def min(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Extreme:
    """The smallest outcome, and how many runs reach it."""
    return ask("min", model, parameters, options, Extreme)


def recurrence(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Recurrence:
    """The proved minimal linear recurrence of the count, or of the question `of`, in the length `in_`."""
    return ask("recurrence", model, parameters, options, Recurrence)


def growth(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Number:
    """The upper limit of a(n) ** (1/n), for the sequence that `recurrence` describes."""
    return ask("growth", model, parameters, options, number_of)


def marginals(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Marginals:
    """The chance of each value of each cell of a grid, among successes."""
    return ask("marginals", model, parameters, options, Marginals)


def sample(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Samples:
    """As many successes as `samples` says, drawn exactly by weight. A `seed` makes them repeatable."""
    return ask("sample", model, parameters, options, Samples)


def explain(model: Model, parameters: Parameters = None, **options: Unpack[Options]) -> Explanation:
    """The method and its cost, without solving. `table=True` shows a small model step by step."""
    return ask("explain", model, parameters, options, Explanation)
