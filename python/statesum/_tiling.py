"""`tiling` under plain Python: one exact cover, drawn uniformly by counting them all."""

import functools
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ._geometry import Geometry, Position, Where, Wrap, anchored
from ._trials import weigh

Shape = tuple[Position, ...]


class Piece(NamedTuple):
    tile: int
    cells: int  # a bit for each


class Tiling:
    def __init__(self, counts: list[int]) -> None:
        self._counts = counts

    def __repr__(self) -> str:
        return f"Tiling(counts={self._counts})"

    def count(self, tile: int | None = None) -> int:
        """The number of pieces of `tiles[tile]`, or of all tiles."""
        return sum(self._counts) if tile is None else self._counts[tile]


def tiling(
    rows: int,
    cols: int,
    tiles: Iterable[str],
    rotate: bool = True,
    reflect: bool = True,
    wrap: Wrap = None,
    where: Where = None,
) -> Tiling:
    """Draws an exact cover by tiles such as "##/#.". If there is none, the run is dropped."""
    if isinstance(tiles, str):
        raise TypeError(f"the tiles are a list of pictures, as in [{tiles!r}]")

    pictures = list(tiles)
    geometry = Geometry(rows, cols, wrap, where)
    covers = _covers(len(geometry.positions), _pieces(geometry, _tiles_by_shape(pictures, rotate, reflect)))

    # Each cover has weight 1, and this run stands for all of them.
    weigh(covers.count())
    drawn = [piece.tile for piece in covers.draw()]
    return Tiling([drawn.count(tile) for tile in range(len(pictures))])


def _orientations(picture: str, rotate: bool, reflect: bool) -> set[Shape]:
    if not isinstance(picture, str) or "#" not in picture or set(picture) - set("#./"):
        raise ValueError(f"{picture!r} is no tile; draw it with # for a cell, . for a gap and / between rows")

    lines = picture.split("/")
    forms = [[(row, col) for row, line in enumerate(lines) for col, mark in enumerate(line) if mark == "#"]]
    for _ in range(3 if rotate else 0):
        forms.append([(col, -row) for row, col in forms[-1]])
    if reflect:
        forms += [[(row, -col) for row, col in form] for form in forms]
    return {tuple(sorted(anchored(form))) for form in forms}


def _tiles_by_shape(pictures: list[str], rotate: bool, reflect: bool) -> dict[Shape, int]:
    tiles: dict[Shape, int] = {}
    for tile, picture in enumerate(pictures):
        for shape in sorted(_orientations(picture, rotate, reflect)):
            if tiles.setdefault(shape, tile) != tile:
                raise ValueError(f"the tiles {pictures[tiles[shape]]!r} and {picture!r} can take the same shape")
    return tiles


def _pieces(geometry: Geometry, tiles: dict[Shape, int]) -> tuple[Piece, ...]:
    # Numbering along the shorter side keeps the partial covers few.
    order = sorted(geometry.positions, key=lambda at: at if geometry.cols <= geometry.rows else at[::-1])
    bits = {position: 1 << index for index, position in enumerate(order)}
    return tuple(
        Piece(tile, sum(bits[cell] for cell in cells))
        for shape, tile in tiles.items()
        for cells in geometry.placements(shape)
        if len(set(cells)) == len(cells)
    )


class Covers:
    """Counts the ways to finish each partial cover, which grows by a piece over its first free cell."""

    def __init__(self, area: int, pieces: tuple[Piece, ...]) -> None:
        self._full = (1 << area) - 1
        self._by_first_cell: dict[int, list[Piece]] = defaultdict(list)
        for piece in pieces:
            self._by_first_cell[piece.cells & -piece.cells].append(piece)

        # A piece only adds bits, so in descending order each cover comes after all that it leads to.
        self._ways = {self._full: 1}
        for covered in sorted(self._reachable() - {self._full}, reverse=True):
            self._ways[covered] = sum(self._ways[covered | piece.cells] for piece in self._next_pieces(covered))

    def _next_pieces(self, covered: int) -> list[Piece]:
        first_free = ~covered & (covered + 1)
        return [piece for piece in self._by_first_cell[first_free] if not piece.cells & covered]

    def _reachable(self) -> set[int]:
        reached, latest = {0}, {0}
        while latest:
            latest = {covered | piece.cells for covered in latest for piece in self._next_pieces(covered)} - reached
            reached |= latest
        return reached

    def count(self) -> int:
        return self._ways[0]

    def draw(self) -> Iterator[Piece]:
        covered, rank = 0, random.randrange(self.count())
        while covered != self._full:
            for piece in self._next_pieces(covered):
                if rank < (ways := self._ways[covered | piece.cells]):
                    break
                rank -= ways
            covered |= piece.cells
            yield piece


# The trials of a simulation mostly tile the same board.
_covers = functools.lru_cache(maxsize=4)(Covers)
