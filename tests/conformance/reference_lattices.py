"""The reference's grids, tilings, edges and subgraphs, each drawn whole."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import reference_draws
from reference_draws import (
    TooLarge,
    choice,
    choices,
    require,
    weigh,
)

Position = tuple[int, int]

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING = tuple(sorted(ORTHOGONAL + DIAGONAL))
KNIGHT = tuple((r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2)
TRIANGULAR = tuple(sorted(ORTHOGONAL + ((1, -1), (-1, 1))))


def groups(nodes: Sequence[Position], links: Sequence[tuple[Position, Position]]) -> list[set[Position]]:
    group = {node: {node} for node in nodes}
    for a, b in links:
        if a in group and b in group and group[a] is not group[b]:
            merged = group[a] | group[b]
            group.update(dict.fromkeys(merged, merged))
    return list({id(g): g for g in group.values()}.values())


class Lattice:
    def __init__(self, rows: int, cols: int, wrap: str | None, where: Callable[[int, int], Any] | None) -> None:
        if rows * cols > 400:
            raise TooLarge
        if min(rows, cols) < 0 or wrap not in (None, "rows", "cols", "both"):
            raise ValueError("bad lattice")
        self.height, self.width, self.wrap = rows, cols, wrap
        self.sites = dict.fromkeys((r, c) for r in range(rows) for c in range(cols) if not where or where(r, c))

    def shift(self, site: Position, offset: Position) -> Position | None:
        r, c = site[0] + offset[0], site[1] + offset[1]
        r %= self.height if self.wrap in ("rows", "both") else sys.maxsize
        c %= self.width if self.wrap in ("cols", "both") else sys.maxsize
        return (r, c) if (r, c) in self.sites else None

    def links(self, offsets: Sequence[Position]) -> list[tuple[Position, Position]]:
        forward = sorted({max((r, c), (-r, -c)) for r, c in offsets})
        return [(a, b) for a in self.sites for offset in forward if (b := self.shift(a, offset))]

    def placements(self, offsets: Sequence[Position]) -> Iterator[list[Any]]:
        top, left = min(offsets)
        for site in self.sites:
            placed = [self.shift(site, (r - top, c - left)) for r, c in offsets]
            if None not in placed:
                yield placed

    def touches(self, group: set[Position], target: Any) -> bool:
        sides = {"top": (0, 0), "bottom": (0, self.height - 1), "left": (1, 0), "right": (1, self.width - 1)}
        if isinstance(target, str):
            axis, line = sides[target]
            return any(site[axis] == line for site in group)
        return tuple(target) in group


class Grid(Lattice):
    def __init__(self, rows: int, cols: int, values: Any = 2, weights: Any = None, wrap: Any = None, where: Any = None):
        super().__init__(rows, cols, wrap, where)
        values = range(values) if isinstance(values, int) else list(values)
        self.at = {site: choices(values, weights)[0] for site in self.sites}

    def __getitem__(self, index: Any) -> Any:
        r, c = index if isinstance(index, tuple) else (index, slice(None))
        r = range(self.height)[r]
        return tuple(self.at.get((r, col)) for col in range(self.width))[c]

    def cells(self) -> list[Any]:
        return list(self.at.values())

    def items(self) -> list[Any]:
        return list(self.at.items())

    def pairs(self, offsets: Sequence[Position] = ORTHOGONAL) -> list[Any]:
        return [(self.at[a], self.at[b]) for a, b in self.links(offsets)]

    def neighbors(self, offsets: Sequence[Position] = ORTHOGONAL) -> list[Any]:
        return [(v, tuple(self.at[b] for o in offsets if (b := self.shift(a, o)))) for a, v in self.at.items()]

    def stencil(self, offsets: Sequence[Position]) -> list[Any]:
        return [tuple(self.at[site] for site in placed) for placed in self.placements([tuple(o) for o in offsets])]

    def windows(self, h: int, w: int) -> list[Any]:
        blocks = self.stencil([(r, c) for r in range(h) for c in range(w)])
        return [tuple(block[r * w : (r + 1) * w] for r in range(h)) for block in blocks]

    def rows(self) -> list[Any]:
        return [self[r] for r in range(self.height)]

    def cols(self) -> list[Any]:
        return [tuple(self.at.get((r, c)) for r in range(self.height)) for c in range(self.width)]

    def groups_of(self, value: Any, offsets: Sequence[Position]) -> list[set[Position]]:
        return groups([site for site, v in self.at.items() if v == value], self.links(offsets))

    def clusters(self, value: Any, offsets: Sequence[Position] = ORTHOGONAL) -> int:
        return len(self.groups_of(value, offsets))

    def joined(self, value: Any, a: Any, b: Any, offsets: Sequence[Position] = ORTHOGONAL) -> bool:
        return any(self.touches(g, a) and self.touches(g, b) for g in self.groups_of(value, offsets))


class Tiling(Lattice):
    def __init__(self, rows: int, cols: int, tiles: Any, rotate=True, reflect=True, wrap=None, where=None):
        super().__init__(rows, cols, wrap, where)
        if reference_draws.run.rng:
            raise TooLarge
        pieces = [
            (kind, placed)
            for kind, picture in enumerate(tiles)
            for shape in self.orientations(picture, rotate, reflect)
            for placed in self.placements(shape)
            if len(set(placed)) == len(placed)
        ]
        free, self.kinds = set(self.sites), []
        while free:
            first = min(free)
            fitting = [piece for piece in pieces if first in piece[1] and free.issuperset(piece[1])]
            require(fitting)
            kind, placed = choice(fitting)
            weigh(len(fitting))
            free.difference_update(placed)
            self.kinds.append(kind)

    @staticmethod
    def orientations(picture: str, rotate: bool, reflect: bool) -> list[tuple[Position, ...]]:
        shapes = [[(r, c) for r, line in enumerate(picture.split("/")) for c, mark in enumerate(line) if mark == "#"]]
        for _ in range(3 * rotate):
            shapes.append([(c, -r) for r, c in shapes[-1]])
        if reflect:
            shapes += [[(r, -c) for r, c in shape] for shape in shapes]
        return sorted({tuple(sorted((r - min(s)[0], c - min(s)[1]) for r, c in s)) for s in shapes})

    def count(self, kind: int | None = None) -> int:
        return len(self.kinds) if kind is None else self.kinds.count(kind)


class Edges(Lattice):
    def __init__(self, rows: int, cols: int, p: Any = Fraction(1, 2), wrap: Any = None, where: Any = None):
        super().__init__(rows, cols, wrap, where)
        self.keep([(link, p) for link in self.links(ORTHOGONAL)])

    def keep(self, chances: list[tuple[Any, Any]]) -> None:
        if not all(0 <= p <= 1 for _, p in chances):
            raise ValueError("no chance")
        self.drawn = [(link, bool(reference_draws.run.pick(2, [1 - p, p]))) for link, p in chances]
        self.kept = [link for link, is_kept in self.drawn if is_kept]

    def items(self) -> list[tuple[Any, bool]]:
        return list(self.drawn)

    def count(self) -> int:
        return len(self.kept)

    def degrees(self) -> list[int]:
        ends = [site for link in self.kept for site in link]
        return [ends.count(site) for site in self.sites]

    def components(self) -> int:
        return len(groups(list(self.sites), self.kept))

    def joined(self, *targets: Any) -> bool:
        return any(all(self.touches(g, each) for each in targets) for g in groups(list(self.sites), self.kept))

    def is_forest(self) -> bool:
        return self.count() + self.components() == len(self.sites)

    def is_cycle(self) -> bool:
        degrees = self.degrees()
        return set(degrees) <= {0, 2} and self.components() == degrees.count(0) + 1

    def is_path(self, a: Position | None = None, b: Position | None = None) -> bool:
        degrees = self.degrees()
        ends = {site for site, degree in zip(self.sites, degrees, strict=False) if degree == 1}
        if a is not None and a == b:
            return not self.kept
        wanted = ends if a is None else {tuple(end) if isinstance(end, list) else end for end in (a, b)}
        return len(ends) == 2 and max(degrees) <= 2 and self.is_forest() and ends == wanted


class Subgraph(Edges):
    def __init__(self, links: Any, p: Any = Fraction(1, 2), vertices: Any = ()):
        links = [tuple(link) for link in links]
        self.sites = dict.fromkeys([*vertices, *(end for link in links for end in link[:2])])
        self.keep([(link[:2], (*link, p)[2]) for link in links])

    def touches(self, group: set[Any], target: Any) -> bool:
        return target in group
