"""`edges` under plain Python: one random set of edges."""

import random
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ._geometry import ORTHOGONAL, Components, Geometry, Link, Target, Where, Wrap


class Edges:
    def __init__(self, geometry: Geometry, kept: list[Link]) -> None:
        self._geometry = geometry
        self._kept = kept
        self._degrees = Counter(end for link in kept for end in link)
        self._components = Components(geometry.positions, kept)

    def __repr__(self) -> str:
        return f"Edges({self._kept})"

    def count(self) -> int:
        """The number of edges kept."""
        return len(self._kept)

    def degrees(self) -> Sequence[int]:
        """Each vertex's degree, in row-major order."""
        return [self._degrees[position] for position in self._geometry.positions]

    def components(self) -> int:
        """The number of components, lone vertices included."""
        return self._components.count()

    def joined(self, a: Target, b: Target) -> bool:
        """Whether a component touches both `a` and `b`, each a position or the name of a side."""
        return self._components.join(self._geometry.touched_by(a), self._geometry.touched_by(b))

    def is_forest(self) -> bool:
        """Whether the edges have no cycle."""
        return self._cycles() == 0

    def is_cycle(self) -> bool:
        """Whether the edges are exactly one cycle."""
        return set(self._degrees.values()) == {2} and self._cycles() == 1

    def is_path(self, a: Sequence[int] | None = None, b: Sequence[int] | None = None) -> bool:
        """Whether the edges are exactly one simple path: from `a` to `b`, or else between any two positions."""
        ends = {position for position, degree in self._degrees.items() if degree == 1}
        is_one_path = len(ends) == 2 and max(self._degrees.values()) <= 2 and self.is_forest()
        if a is None and b is None:
            return is_one_path
        if a is None or b is None:
            raise TypeError("is_path takes both ends, or neither")

        wanted = {self._geometry.position(a), self._geometry.position(b)}
        return not self._kept if len(wanted) == 1 else is_one_path and ends == wanted

    def _cycles(self) -> int:
        return self.count() - len(self._geometry.positions) + self.components()


def edges(rows: int, cols: int, p: float | Fraction = 1 / 2, wrap: Wrap = None, where: Where = None) -> Edges:
    """Keeps each edge between orthogonal neighbors with chance `p`."""
    if not 0 <= p <= 1:
        raise ValueError(f"p is the chance that an edge is kept, so it is from 0 to 1, not {p}")
    geometry = Geometry(rows, cols, wrap, where)
    return Edges(geometry, [link for link in geometry.links(ORTHOGONAL) if random.random() < p])
