"""Counts with Ganak. Takes `clauses SWITCHES CLAUSES` or `petersen N`, as the models of the same work do."""

import sys

from pyganak import Counter


def sparse_clauses(switches: int, count: int) -> list[list[int]]:
    def literal(k: int, j: int) -> int:
        return ((k * k * 7 + k * j * 5 + j * j * 11 + k) % switches + 1) * (1 if (k + j) % 3 else -1)

    return [[literal(k, j) for j in range(4)] for k in range(count)]


def independent_sets(n: int) -> list[list[int]]:
    links = [link for i in range(n) for link in ((i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n))]
    return [[-u - 1, -v - 1] for u, v in links]


work, sizes = sys.argv[1], [int(word) for word in sys.argv[2:]]
counter = Counter()
counter.new_vars(sizes[0] if work == "clauses" else 2 * sizes[0])
counter.add_clauses(sparse_clauses(*sizes) if work == "clauses" else independent_sets(*sizes))
print(counter.count())
