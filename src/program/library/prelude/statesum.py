"""Lattices, networks, and the offsets between their cells, each sorted."""

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
KING = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
TRIANGULAR = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))


def _decide_among(options, player, sees):
    return decide(tuple(options), player, sees)


def grid(rows, cols, values=2, weights=None, wrap=None, where=None):
    shape = _shape(rows, cols, wrap, where)
    values = range(values) if _type(values) == "int" else tuple(values)
    return _draw_grid(shape, values, None if weights is None else _bare_items(tuple(weights)))


def tiling(rows, cols, tiles, rotate=True, reflect=True, wrap=None, where=None):
    return _draw_tiling(_shape(rows, cols, wrap, where), _parse_tiles(tiles, bool(rotate), bool(reflect)))


def edges(rows, cols, p=None, wrap=None, where=None):
    return _draw_edges(_shape(rows, cols, wrap, where), *_odds(p))


def subgraph(links, p=None, vertices=()):
    usual = _odds(p)
    columns = {}
    for vertex in vertices:
        columns.setdefault(vertex, len(columns))

    ends, odds = [], []
    for link in links:
        link = tuple(link)
        if len(link) not in (2, 3):
            _raise("ValueError", f"a link is (u, v) or (u, v, chance), not {link!r}")
        u, v = link[:2]
        ends.append((columns.setdefault(u, len(columns)), columns.setdefault(v, len(columns)), (u, v)))
        odds.append(usual if len(link) == 2 else _odds_of(link[2]))
    return _draw_links((*_plain_shape(1, len(columns), None), tuple(ends), tuple(columns)), odds)


def _odds(p):
    return _odds_of(1 / 2 if p is None else p)


def _odds_of(p):
    if p is None or _type(p) in ("str", "dict"):
        _raise("TypeError", f"the chance that a link is kept is a number, not {p!r}")
    p = _bare_items((p,))[0]
    if not 0 <= p <= 1:
        _raise("ValueError", f"p is the chance that an edge is kept, so it is from 0 to 1, not {p}")
    return 1 - p, p


def _draw_links(shape, odds):
    _announce_edges(shape)
    return _make_edges(shape, tuple([_draw_cell((0, 1), each) for each in odds]))


def _shape(rows, cols, wrap, where):
    shape = _plain_shape(rows, cols, wrap)
    if where is None:
        return shape
    holes = tuple(not where(index // cols, index % cols) for index in range(_area(shape)))
    return (*shape[:-1], holes if any(holes) else ())


# The tracer replaces these three. They run only for a model that cannot be swept.


def _draw_grid(shape, values, weights):
    _announce_grid(shape)
    count = _cell_count(shape)
    cells = ()
    while len(cells) < count:
        cells += (_draw_cell(values, weights),)
    return _make_grid(shape, cells)


def _draw_tiling(shape, tiles):
    _announce_tiling(shape)
    counts = (0,) * len(tiles)
    covered = 0
    while piece := _draw_piece(shape, tiles, covered):
        tile, covered = piece
        counts = (*counts[:tile], counts[tile] + 1, *counts[tile + 1 :])
    return _make_tiling(counts, sum(counts))


def _draw_edges(shape, chance_left_out, chance_kept):
    return _draw_links(shape, [(chance_left_out, chance_kept)] * _edge_count(shape))


def _draw_cells(shape, values, weights):
    """The tracer draws a grid with this where the model has other draws too."""
    return _make_grid(shape, tuple([_draw_cell(values, weights) for _ in range(_cell_count(shape))]))


def _add_each(members, iterable):
    """The tracer builds a set from an iterator with this."""
    for item in iterable:
        members.add(item)


def _with_cells(outcome, get_board):
    if outcome:
        return _beside_cells(outcome, _cells_of(get_board()))
    return _beside_cells(outcome, None)


def _beside_cells(outcome, cells):
    """The tracer replaces this."""
    return outcome, cells


def _with_links(outcome, networks, get_board):
    """`networks` are those that the run has drawn. Without any, the cells are the board's."""
    if not outcome or (not networks and get_board is not None):
        return _with_cells(outcome, get_board)
    if len(networks) != 1:
        _raise("ValueError", f"`marginals` is about one network, and this run draws {len(networks)}")

    links = networks[0].items()
    cells = tuple([((0, col), kept) for col, (_, kept) in enumerate(links)])
    return _beside_cells(outcome, (1, len(cells), cells, False, tuple([ends for ends, _ in links])))


def _is_line(value):
    return _type(value) in ("list", "ndarray", "deque")


def _is_position(key):
    return _type(key) == "tuple" and len(key) == 2 and all([_type(part) == "int" and part >= 0 for part in key])


def _rows_of(items):
    """The innermost lists, one below the other."""
    items = list(items)
    if not items or not all([_is_line(item) for item in items]):
        return [items]
    return [row for item in items for row in _rows_of(item)]


def _cells_of(board):
    """The rows, the columns, each cell with its position, and whether it is a rectangle of lists in a list.

    The cells of a network are one row, and are followed by the ends of each link.
    """
    if _type(board) == "grid":
        return len(board.rows()), len(board.cols()), tuple(board.items()), False
    if not _is_line(board) and _type(board) != "tuple":
        if board and all([_is_position(key) for key in board]):
            return max([row for row, _ in board]) + 1, max([col for _, col in board]) + 1, tuple(board.items()), False
        board = board.values()

    rows = _rows_of(board)
    cols = max([len(row) for row in rows])
    cells = tuple([((r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row)])
    is_nested = _type(board) == "list" and [_type(row) == "list" and len(row) for row in board] == [cols] * len(rows)
    return len(rows), cols, cells, is_nested
