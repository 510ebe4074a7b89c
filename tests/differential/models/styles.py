# Rules on a grid, written in many styles. Each is a function of the two sides.
import math
from collections import Counter, defaultdict
from functools import reduce
from itertools import combinations, groupby, pairwise, product

from statesum import DIAGONAL, KING, ORTHOGONAL, grid, require, tiling, weigh


def nested_loops(m, n):
    g = grid(m, n)
    for i in range(m):
        for j in range(n):
            if g[i][j] == 1:
                if i > 0 and g[i - 1][j] == 1:
                    return False
                if j > 0 and g[i][j - 1] == 1:
                    return False
    return True


def flag_and_break(m, n):
    g = grid(m, n)
    ok = True
    for i in range(m - 1):
        for j in range(n - 1):
            if g[i, j] + g[i + 1, j] + g[i, j + 1] + g[i + 1, j + 1] > 1:
                ok = False
                break
        if not ok:
            break
    return ok


def some_pair_touches(m, n):
    return any(a and b for a, b in grid(m, n).pairs())


def found_a_block(m, n):
    g = grid(m, n, weights=[2, 1])
    for block in g.windows(2, 2):
        if block == ((1, 1), (1, 1)):
            return True
    return False


def either_rule(m, n):
    g = grid(m, n)
    return all(a + b < 2 for a, b in g.pairs()) or all(a + b > 0 for a, b in g.pairs())


def rows_as_strings(m, n):
    g = grid(m, n, "ab")
    return all("aa" not in "".join(line) for line in [*g.rows(), *g.cols()])


def rows_as_digits(m, n):
    g = grid(m, n)
    for line in g.rows() + g.cols():
        require("111" not in "".join(map(str, line)))
    return True


def rows_as_numbers(m, n):
    g = grid(m, n)
    values = [sum(bit << i for i, bit in enumerate(row)) for row in g.rows()]
    return all(a & b == 0 for a, b in pairwise(values)) and all(v & (v >> 1) == 0 for v in values)


def binary_columns(m, n):
    g = grid(m, n)
    return all(int("".join(str(x) for x in col), 2) % 3 != 0 for col in g.cols())


def sorted_lines(m, n):
    g = grid(m, n, 3)
    return all(list(row) == sorted(row) for row in g.rows()) and all(sorted(col) == list(col) for col in g.cols())


def run_lengths(m, n):
    def runs(line):
        return [len(list(group)) for value, group in groupby(line) if value]

    g = grid(m, n)
    return all(max(runs(line), default=0) <= 1 for line in g.rows() + g.cols())


def nonogram(m, n):
    def clue(line):
        found, length = [], 0
        for x in line:
            if x:
                length += 1
            elif length:
                found.append(length)
                length = 0
        if length:
            found.append(length)
        return found

    g = grid(m, n)
    return all(clue(row) == [1] for row in g.rows()) and all(len(clue(col)) <= 2 for col in g.cols())


def longest_run(m, n):
    g = grid(m, n)
    require(not any(a and b for a, b in g.pairs([(1, 0)])))
    best = 0
    for row in g.rows():
        run = 0
        for x in row:
            run = run + 1 if x else 0
            best = max(best, run)
    return best <= 2


def one_in_each_line(m, n):
    g = grid(m, n)
    return all(row.count(1) == 1 for row in g.rows()) and all(1 in col for col in g.cols())


def distinct_in_rows(m, n):
    g = grid(m, min(n, 3), 3)
    return all(len(set(row)) == len(row) for row in g.rows()) and all(a != b for a, b in g.pairs())


def copied_board(m, n):
    board = [list(row) for row in grid(m, n).rows()]
    padded = [[0] * (n + 2)] + [[0, *row, 0] for row in board] + [[0] * (n + 2)]
    return all(
        padded[r][c] + padded[r - 1][c] + padded[r][c - 1] <= 1 for r, c in product(range(1, m + 1), range(1, n + 1))
    )


def board_as_dict(m, n):
    board = dict(grid(m, n).items())
    return not any(x and board.get((r + dr, c + dc), 0) for (r, c), x in board.items() for dr, dc in KING)


def set_of_places(m, n):
    taken = {place for place, x in grid(m, n).items() if x}
    return all((r + 1, c) not in taken and (r, c + 1) not in taken for r, c in taken)


def list_of_places(m, n):
    kings = [place for place, x in grid(m, n).items() if x]
    return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in combinations(kings, 2))


def marks_on_a_board(m, n):
    g = grid(m, n)
    lit = [[False] * n for _ in range(m)]
    for (r, c), lamp in g.items():
        if lamp:
            for dr, dc in [(0, 0), (0, 1), (1, 0)]:
                if r + dr < m and c + dc < n:
                    lit[r + dr][c + dc] = True
    return all(all(row) for row in lit)


def counts_by_diagonal(m, n):
    per_diagonal = defaultdict(int)
    for (r, c), x in grid(m, n).items():
        per_diagonal[r - c] += x
    return max(per_diagonal.values()) <= 1


def counter_of_neighbors(m, n):
    g = grid(m, n)
    return all(Counter(around)[x] <= 1 for x, around in g.neighbors(DIAGONAL[:2]))


def counter_of_cells(m, n):
    g = grid(m, n)
    require(not any(a and b for a, b in g.pairs()))
    return Counter(g.cells())[1]


def every_value_used(m, n):
    g = grid(m, n, 3)
    return all(a != b for a, b in g.pairs()) and len(set(g.cells())) == 3


def life_step(m, n):
    def lives(cell, around):
        alive = sum(around)
        if cell:
            return alive in (1, 2)
        return alive == 3

    return all(lives(x, around) == bool(x) for x, around in grid(m, n).neighbors())


def potts(m, n):
    g = grid(m, n, ["up", "down"])
    bonds = {("up", "up"): 3, ("down", "down"): 2}
    weigh(math.prod(bonds.get(pair, 1) for pair in g.pairs()))
    return g.cells().count("up")


def squared_magnet(m, n):
    g = grid(m, n, [-1, 1])
    energy = -sum(a * b for a, b in g.pairs())
    weigh(2 ** (-energy))
    return abs(sum(g.cells())) ** 2 / (m * n)


def local_peaks(m, n):
    return len([1 for x, around in grid(m, n).neighbors([(0, 1), (1, 0)]) if all(x > y for y in around)])


def full_lines(m, n):
    g = grid(m, n)
    return sum(map(all, g.rows())) + sum(map(all, zip(*g.rows())))


def parity(m, n):
    g = grid(m, n)
    require(all(a + b < 2 for a, b in g.pairs()))
    return reduce(lambda a, b: a ^ b, g.cells()) == 0


def even_total(m, n):
    g = grid(m, n)
    return sum(g.cells()) % 2 == 0 and all(a + b < 2 for a, b in g.pairs())


def two_totals(m, n):
    g = grid(m, n)
    require(all(a + b < 2 for a, b in g.pairs()))
    black = sum(x for (r, c), x in g.items() if (r + c) % 2)
    white = sum(x for (r, c), x in g.items() if not (r + c) % 2)
    return black == white


def row_sums_rise(m, n):
    g = grid(m, n)
    require(all(a + b < 2 for a, b in g.pairs()))
    sums = [sum(row) for row in g.rows()]
    return sums == sorted(sums)


def rows_differ(m, n):
    g = grid(m, n)
    previous = None
    for row in g.rows():
        if row == previous or any(a and b for a, b in pairwise(row)):
            return False
        previous = row
    return True


def while_loop(m, n):
    g = grid(m, n)
    i = 0
    while i < m * n and not (g[i // n][i % n] and i >= n and g[i // n - 1][i % n]):
        i += 1
    return i == m * n


def way_down(m, n):
    g = grid(m, n)
    reached = [True] * n
    for row in g.rows():
        reached = [bool(x) and any(reached[max(c - 1, 0) : c + 2]) for c, x in enumerate(row)]
    return any(reached)


def recursive_check(m, n):
    g = grid(m, n)

    def fine(r):
        return r == m - 1 or (all(a + b < 2 for a, b in zip(g[r], g[r + 1])) and fine(r + 1))

    return fine(0)


def asserted(m, n):
    g = grid(m, n)
    require(not any(a and b for a, b in g.pairs(ORTHOGONAL)))
    clashes = []
    for a, b in g.pairs(DIAGONAL):
        if a and b:
            clashes.append((a, b))
    assert len(clashes) >= 0
    return not clashes


def largest_window(m, n):
    g = grid(m, n)
    return max(sum(map(sum, block)) for block in g.windows(2, 2))


def first_one(m, n):
    g = grid(m, n)
    require(not any(a and b for a, b in g.pairs()))
    require(any(g.cells()))
    return g.cells().index(1) // n


def border(m, n):
    g = grid(m, n)
    edge = [*g[0], *g[-1], *(row[0] for row in g.rows()), *(row[-1] for row in g.rows())]
    return sum(edge) == 0 and not any(a and b for a, b in g.pairs())


def mixed_tiles(m, n):
    t = tiling(m, n, ["#", "##"])
    weigh(3 ** t.count(0))
    return t.count(1) - t.count(0)


FITS = [[1, 1, 0], [1, 0, 1], [0, 1, 1]]
COUPLING = [[[1, 2], [3, 1]], [[2, 0], [1, 5]]]
FOLLOWERS = {"red": {"red", "blue"}, "blue": {"red"}, "green": {"red", "blue", "green"}}


def list_of_lists(m, n):
    return all(FITS[a][b] for a, b in grid(m, n, 3).pairs())


def inline_table(m, n):
    for a, b in grid(m, n).pairs():
        weigh([[2, 1], [3, 0]][a][b])
    return True


def table_of_triples(m, n):
    for a, b, c in grid(m, n).stencil([(0, 0), (0, 1), (1, 0)]):
        weigh(COUPLING[a][b][c])
    return True


def dict_of_sets(m, n):
    return all(b in FOLLOWERS[a] for a, b in grid(m, n, list(FOLLOWERS)).pairs())


def loop_over_chosen_set(m, n):
    total = 0
    for a, b in grid(m, n, list(FOLLOWERS)).pairs():
        for color in FOLLOWERS[a]:
            total += color == b
    return total


def row_or_none(m, n):
    banned = {1: [1, 2], 2: [0]}
    for a, b in grid(m, n, 3).pairs():
        row = banned.get(a)
        require(row is None or not any(each == b for each in row))
    return True


def chosen_list_is_shared(m, n):
    counts = [[0], [0]]
    for cell in grid(m, n).cells():
        chosen = counts[cell]
        counts[1][0] += 1
        chosen[0] += 2 if chosen is counts[1] else 0
    return counts[1][0]


def chosen_function(m, n):
    banned = [1]
    for a, b in grid(m, n).pairs():
        fits = (lambda cell: cell not in banned) if a else (lambda cell: cell <= len(banned))
        require(fits(b))
    return True
