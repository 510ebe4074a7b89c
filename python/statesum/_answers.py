"""The answers that are more than a number."""

import html
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar, overload

from . import _engine
from ._errors import ModelError
from ._geometry import Position
from ._policies import Policy, Section, Table
from ._reading import Number, as_key, read_integer, read_number, read_rational, read_value

Item = TypeVar("Item")


class Shown:
    """Prints as the program would print it. In a notebook it also has its picture, if there is one."""

    def __init__(self, answer: _engine.Answer) -> None:
        self._answer = answer
        self.notes = tuple(answer.notes)

    def __repr__(self) -> str:
        return self._answer.as_text().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._answer.as_svg()

    def _repr_html_(self) -> str:
        # The class keeps MathJax from reading the dollar signs in a model's strings as formulas.
        text = f'<pre style="max-height: 30em; overflow: auto">{html.escape(repr(self))}</pre>'
        return f'<div class="tex2jax_ignore mathjax_ignore">{self._repr_svg_() or ""}{text}</div>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class ShownSequence(Shown, Sequence[Item]):
    def __init__(self, answer: _engine.Answer, items: Sequence[Item]) -> None:
        super().__init__(answer)
        self._items = items

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == other._items if isinstance(other, type(self)) else NotImplemented


def number_of(answer: _engine.Answer) -> Number:
    assert answer.number is not None
    return read_number(answer.number)


def number_or_parts(answer: _engine.Answer) -> Number | tuple[Number, ...]:
    return read_number(answer.number) if answer.number else tuple(map(read_number, answer.parts))


def _by_outcome(outcomes: list[_engine.Outcome]) -> dict[Any, Number]:
    numbers: dict[Hashable, Number] = {}
    for each in outcomes:
        key = as_key(read_value(each.outcome))
        if key in numbers:
            raise ModelError(f"the outcome {each.outcome} and another make the same key; return tuples of exact values")
        numbers[key] = read_number(each.number)
    return numbers


class Distribution(Shown, Mapping[Any, Number]):
    """Maps each outcome to its chance, or to its number of runs.

    `rest` is the chance that is not listed, and `unfinished` the chance that a run never ends.
    """

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer)
        self._numbers = _by_outcome(answer.outcomes)
        self.rest: Number = read_number(answer.rest) if answer.rest else 0
        self.unfinished: Number = read_number(answer.unfinished) if answer.unfinished else 0

    def __getitem__(self, outcome: Any) -> Number:
        return self._numbers[as_key(outcome)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


class Extreme(Shown):
    """The largest or smallest outcome. `runs` is how many runs reach it, or None if runs cannot be counted."""

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer)
        self.value = number_of(answer)
        self.runs = read_number(answer.runs) if answer.runs else None


class Recurrence(Shown):
    """a(n) = coefficients[0] * a(n-1) + coefficients[1] * a(n-2) + ... for all n >= valid_from.

    `numerator` and `denominator` are those of the sum of a(n) * x**n over n >= 1, lowest power first.
    """

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer)
        found = answer.recurrence
        assert found is not None
        self.coefficients: tuple[int | Fraction, ...] = tuple(map(read_rational, found.coefficients))
        self.numerator: tuple[int | Fraction, ...] = tuple(map(read_rational, found.numerator))
        self.denominator: tuple[int | Fraction, ...] = tuple(map(read_rational, found.denominator))
        self.valid_from = read_integer(found.valid_from)
        self.proof = found.proof


def _read_link(link: _engine.NetworkLink) -> tuple[Any, Any]:
    return read_value(link.start), read_value(link.end)


class Marginals(ShownSequence[tuple[dict[Any, Number] | None, ...]]):
    """`marginals[row][col]` maps each possible value of that cell to its chance. It is None at a hole.

    A network has no rows. Its `links` are pairs of `(u, v)` and the chance that the link is kept.
    """

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer, [tuple(_by_outcome(cell) or None for cell in row) for row in answer.cells])
        self.links = tuple((_read_link(each.link), read_number(each.number)) for each in answer.links)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) and self.links == other.links if isinstance(other, Marginals) else NotImplemented


@dataclass(frozen=True)
class Sample:
    """One success."""

    outcome: Any
    draws: tuple[Any, ...]  # in order, apart from those of the lattice
    cells: tuple[tuple[Any, ...], ...]  # by row: a grid's values or a tiling's piece numbers, and None at a hole
    tiles: tuple[int, ...]  # by piece: the index of its tile
    edges: tuple[tuple[Position, Position], ...]
    links: tuple[tuple[Any, Any], ...] = ()  # those of a `subgraph` that are kept


def _read_sample(sample: _engine.Sample) -> Sample:
    rows = [] if sample.has_edges else sample.cells
    return Sample(
        outcome=read_value(sample.outcome),
        draws=tuple(map(read_value, sample.draws)),
        cells=tuple(tuple(None if cell is None else read_value(cell) for cell in row) for row in rows),
        tiles=tuple(sample.tiles),
        edges=tuple(((a.row, a.col), (b.row, b.col)) for a, b in sample.edges),
        links=tuple(_read_link(link) for link, is_kept in sample.links if is_kept),
    )


class Samples(ShownSequence[Sample]):
    """Successes, each drawn exactly by its weight."""

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer, [_read_sample(sample) for sample in answer.samples])


def _sections(answer: _engine.Answer) -> tuple[Section, ...]:
    return tuple(Section(each.title, tuple(each.lines), tuple(map(tuple, each.table))) for each in answer.sections)


class Explanation(Shown):
    """The method and its cost. The wording may change between releases."""

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer)
        self.sections = _sections(answer)


class Strategy(Shown):
    """The answer under the best play, and in `policy` the picks that reach it."""

    def __init__(self, answer: _engine.Answer) -> None:
        super().__init__(answer)
        self.value = number_of(answer)
        self.policy = Policy(_sections(answer), map(Table, answer.policy))
