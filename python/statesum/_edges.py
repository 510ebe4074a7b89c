"""`edges` and `subgraph` under plain Python: one random set of links."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from ._geometry import ORTHOGONAL, Components, Geometry, Where, Wrap

Ends: TypeAlias = tuple[Any, Any]


class Edges:
    def __init__(self, vertices: Sequence[Hashable], links: Iterable[tuple[Ends, float | Fraction]]) -> None:
        self._vertices = vertices
        self._items = [(ends, random.random() < chance) for ends, chance in links]
        self._kept = [ends for ends, is_kept in self._items if is_kept]
        self._degrees = Counter(end for link in self._kept for end in link)
        self._components = Components(vertices, self._kept)

    def __repr__(self) -> str:
        return f"Edges({self._kept})"

    def items(self) -> Sequence[tuple[Ends, bool]]:
        """`((u, v), kept)` for each link."""
        return list(self._items)

    def count(self) -> int:
        """The number of edges kept."""
        return len(self._kept)

    def degrees(self) -> Sequence[int]:
        """Each vertex's degree: in row-major order, or else those of `vertices` and then as they first appear."""
        return [self._degrees[vertex] for vertex in self._vertices]

    def components(self) -> int:
        """The number of components, lone vertices included."""
        return self._components.count()

    def joined(self, a: Any, b: Any, *others: Any) -> bool:
        """Whether one component touches them all. Each is a vertex, or on a lattice perhaps the name of a side."""
        return self._components.join(*map(self._touched_by, (a, b, *others)))

    def is_forest(self) -> bool:
        """Whether the edges have no cycle."""
        return self._cycles() == 0

    def is_cycle(self) -> bool:
        """Whether the edges are exactly one cycle."""
        return set(self._degrees.values()) == {2} and self._cycles() == 1

    def is_path(self, a: Any = None, b: Any = None) -> bool:
        """Whether the edges are exactly one simple path: from `a` to `b`, or else between any two vertices."""
        ends = {vertex for vertex, degree in self._degrees.items() if degree == 1}
        is_one_path = len(ends) == 2 and max(self._degrees.values()) <= 2 and self.is_forest()
        if a is None and b is None:
            return is_one_path
        if a is None or b is None:
            raise TypeError("is_path takes both ends, or neither")

        wanted = {self._vertex(a), self._vertex(b)}
        return not self._kept if len(wanted) == 1 else is_one_path and ends == wanted

    def _cycles(self) -> int:
        return self.count() - len(self._vertices) + self.components()

    def _vertex(self, name: Any) -> Hashable:
        if name not in self._vertices:
            raise ValueError(f"{name!r} is no vertex of the network; one without links is named in `vertices=`")
        return self._vertices[self._vertices.index(name)]

    def _touched_by(self, target: Any) -> Sequence[Hashable]:
        return [self._vertex(target)]


class LatticeEdges(Edges):
    def __init__(self, geometry: Geometry, p: float | Fraction) -> None:
        super().__init__(geometry.positions, [(link, p) for link in geometry.links(ORTHOGONAL)])
        self._geometry = geometry

    def _vertex(self, name: Any) -> Hashable:
        return self._geometry.position(name)

    def _touched_by(self, target: Any) -> Sequence[Hashable]:
        return self._geometry.touched_by(target)


def _checked(p: float | Fraction) -> float | Fraction:
    if not 0 <= p <= 1:
        raise ValueError(f"p is the chance that an edge is kept, so it is from 0 to 1, not {p}")
    return p


def edges(rows: int, cols: int, p: float | Fraction = 1 / 2, wrap: Wrap = None, where: Where = None) -> Edges:
    """Keeps each edge between orthogonal neighbors with chance `p`."""
    return LatticeEdges(Geometry(rows, cols, wrap, where), _checked(p))


def subgraph(links: Iterable[Iterable[Any]], p: float | Fraction = 1 / 2, vertices: Iterable[Hashable] = ()) -> Edges:
    """Keeps each link `(u, v)` with chance `p`, and each `(u, v, chance)` with its own."""
    _checked(p)
    known = dict.fromkeys(vertices)
    chances = []
    for link in map(tuple, links):
        if len(link) not in (2, 3):
            raise ValueError(f"a link is (u, v) or (u, v, chance), not {link!r}")
        known.update(dict.fromkeys(link[:2]))
        chances.append(((link[0], link[1]), _checked(link[2]) if link[2:] else p))
    return Edges(list(known), chances)
