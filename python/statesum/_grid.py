"""`grid` under plain Python: one random filling."""

import math
import numbers
import random
from collections.abc import Iterable, Sequence
from typing import Any

from ._geometry import ORTHOGONAL, Components, Geometry, Offsets, Position, Target, Where, Wrap, as_offsets


class Grid:
    """Its views are in row-major order, and leave out holes."""

    def __init__(self, geometry: Geometry, values: Iterable[Any]) -> None:
        self._geometry = geometry
        self._values = dict(zip(geometry.positions, values, strict=True))
        self._rows = [
            tuple(self._values.get((row, col)) for col in range(geometry.cols)) for row in range(geometry.rows)
        ]

    def __getitem__(self, index: int | tuple[int, int | slice]) -> Any:
        if isinstance(index, tuple):
            row, col = index
            return self._rows[row][col]
        return self._rows[index]

    def __repr__(self) -> str:
        return "\n".join(" ".join("." if value is None else str(value) for value in row) for row in self._rows)

    def _at(self, positions: Iterable[Position]) -> tuple[Any, ...]:
        return tuple(self._values[position] for position in positions)

    def cells(self) -> Sequence[Any]:
        """Each value."""
        return list(self._values.values())

    def items(self) -> Sequence[tuple[Position, Any]]:
        """Each ((row, col), value)."""
        return list(self._values.items())

    def pairs(self, offsets: Offsets = ORTHOGONAL) -> Sequence[tuple[Any, Any]]:
        """(a, b) once for each two cells an offset apart. `b` lies below `a`, or to its right."""
        return [(self._values[a], self._values[b]) for a, b in self._geometry.links(offsets)]

    def neighbors(self, offsets: Offsets = ORTHOGONAL) -> Sequence[tuple[Any, tuple[Any, ...]]]:
        """For each cell, its value and those of the neighbors that exist."""
        steps = as_offsets(offsets)
        return [(value, self._at(self._geometry.around(position, steps))) for position, value in self.items()]

    def windows(self, h: int, w: int) -> Sequence[tuple[tuple[Any, ...], ...]]:
        """Each block of `h` by `w` that fits, as a tuple of rows."""
        if h < 1 or w < 1:
            raise ValueError(f"a window of {h} by {w} has no cells")
        blocks = self.stencil([(row, col) for row in range(h) for col in range(w)])
        return [tuple(block[row * w : (row + 1) * w] for row in range(h)) for block in blocks]

    def stencil(self, offsets: Offsets = ORTHOGONAL) -> Sequence[tuple[Any, ...]]:
        """The values at those offsets, wherever all of them fit."""
        shape = as_offsets(offsets)
        if not shape:
            raise ValueError("a stencil needs at least one offset")
        return [self._at(cells) for cells in self._geometry.placements(shape)]

    def rows(self) -> Sequence[tuple[Any, ...]]:
        """Each row, with None at a hole."""
        return list(self._rows)

    def cols(self) -> Sequence[tuple[Any, ...]]:
        """Each column, with None at a hole."""
        return [tuple(row[col] for row in self._rows) for col in range(self._geometry.cols)]

    def clusters(self, value: Any, offsets: Offsets = ORTHOGONAL) -> int:
        """The number of connected groups of cells with that value."""
        return self._groups(value, offsets).count()

    def joined(self, value: Any, a: Target, b: Target, offsets: Offsets = ORTHOGONAL) -> bool:
        """Whether one group of that value touches both `a` and `b`, each a position or the name of a side."""
        return self._groups(value, offsets).join(self._geometry.touched_by(a), self._geometry.touched_by(b))

    def _groups(self, value: Any, offsets: Offsets) -> Components:
        members = (position for position, own in self.items() if own == value)
        return Components(members, self._geometry.links(offsets))


def grid(
    rows: int,
    cols: int,
    values: int | Iterable[Any] = 2,
    weights: Iterable[Any] | None = None,
    wrap: Wrap = None,
    where: Where = None,
) -> Grid:
    """Draws each cell as `random.choices(values, weights)` would. An integer `q` stands for `range(q)`."""
    geometry = Geometry(rows, cols, wrap, where)
    if not geometry.positions:
        return Grid(geometry, [])

    choices = range(values) if isinstance(values, (int, numbers.Integral)) else tuple(values)
    chances = None if weights is None else tuple(weights)
    if not choices:
        raise ValueError("a grid needs at least one value")
    if chances is not None and not all(0 <= chance < math.inf for chance in chances):
        raise ValueError(f"weights must be finite and not negative: {chances}")
    return Grid(geometry, random.choices(choices, chances, k=len(geometry.positions)))
