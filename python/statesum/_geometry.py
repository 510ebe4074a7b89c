"""The shape of a lattice under plain Python: its positions, holes and wraps."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, TypeAlias

Position: TypeAlias = tuple[int, int]
Link: TypeAlias = tuple[Position, Position]
Offsets: TypeAlias = Iterable[Sequence[int]]
Target: TypeAlias = Sequence[int] | Literal["top", "bottom", "left", "right"]
Wrap: TypeAlias = Literal["rows", "cols", "both"] | None
Where: TypeAlias = Callable[[int, int], object] | None

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING = tuple(sorted(ORTHOGONAL + DIAGONAL))
KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
TRIANGULAR = tuple(sorted((*ORTHOGONAL, (1, -1), (-1, 1))))


def as_pair(value: Sequence[int], what: str) -> Position:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        raise TypeError(f"{what} is a pair of integers, not {value!r}")
    return operator.index(value[0]), operator.index(value[1])


def as_offsets(offsets: Offsets) -> list[Position]:
    return [as_pair(offset, "an offset") for offset in offsets]


def anchored(shape: Sequence[Position]) -> list[Position]:
    """The shape, moved so that its first cell in reading order is at (0, 0)."""
    first_row, first_col = min(shape)
    return [(row - first_row, col - first_col) for row, col in shape]


class Geometry:
    def __init__(self, rows: int, cols: int, wrap: Wrap, where: Where) -> None:
        self.rows, self.cols = operator.index(rows), operator.index(cols)
        if self.rows < 0 or self.cols < 0:
            raise ValueError(f"a lattice cannot have a negative size: {rows} by {cols}")
        if wrap not in (None, "rows", "cols", "both"):
            raise ValueError(f'wrap is "rows", "cols", "both" or None, not {wrap!r}')

        self._wrap = wrap
        self.positions = [(row, col) for row in range(rows) for col in range(cols) if where is None or where(row, col)]
        self._present = set(self.positions)

    def around(self, position: Position, offsets: Iterable[Position]) -> list[Position]:
        """The positions at those offsets that exist."""
        found = []
        for drow, dcol in offsets:
            row, col = position[0] + drow, position[1] + dcol
            if self._wrap in ("rows", "both"):
                row %= self.rows
            if self._wrap in ("cols", "both"):
                col %= self.cols
            if (row, col) in self._present:
                found.append((row, col))
        return found

    def placements(self, shape: Sequence[Position]) -> list[list[Position]]:
        """The cells of the shape, wherever all of them fit."""
        offsets = anchored(shape)
        placed = (self.around(position, offsets) for position in self.positions)
        return [cells for cells in placed if len(cells) == len(offsets)]

    def links(self, offsets: Offsets) -> list[Link]:
        """Each two positions that are an offset apart, whatever its sign."""
        forward = sorted({max((drow, dcol), (-drow, -dcol)) for drow, dcol in as_offsets(offsets)})
        return [(position, other) for position in self.positions for other in self.around(position, forward)]

    def position(self, value: Sequence[int]) -> Position:
        row, col = as_pair(value, "a position")
        if self.rows and self.cols and not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError(f"the position {value!r} is not on a lattice of {self.rows} by {self.cols}")
        return row, col

    def touched_by(self, target: Target) -> list[Position]:
        if not isinstance(target, str):
            return [position for position in [self.position(target)] if position in self._present]

        sides = {"top": (0, 0), "bottom": (0, self.rows - 1), "left": (1, 0), "right": (1, self.cols - 1)}
        if target not in sides:
            raise ValueError(f'a side is "top", "bottom", "left" or "right", not {target!r}')
        axis, line = sides[target]
        return [position for position in self.positions if position[axis] == line]


class Components:
    """The groups that links make of some vertices. Links to other vertices are ignored."""

    def __init__(self, vertices: Iterable[Hashable], links: Iterable[tuple[Hashable, Hashable]]) -> None:
        self._parents = {vertex: vertex for vertex in vertices}
        for a, b in links:
            if a in self._parents and b in self._parents:
                self._parents[self._root(a)] = self._root(b)

    def _root(self, vertex: Hashable) -> Hashable:
        while (parent := self._parents[vertex]) != vertex:
            self._parents[vertex] = self._parents[parent]
            vertex = parent
        return vertex

    def _roots(self, vertices: Iterable[Hashable]) -> set[Hashable]:
        return {self._root(vertex) for vertex in vertices if vertex in self._parents}

    def count(self) -> int:
        return len(self._roots(self._parents))

    def join(self, *targets: Iterable[Hashable]) -> bool:
        """Whether one group touches them all."""
        return bool(set.intersection(*map(self._roots, targets)))
