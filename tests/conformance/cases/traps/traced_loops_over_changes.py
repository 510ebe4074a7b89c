# Containers that change, on some grids only, while a loop or an iterator is part of the way through them. Answers: CPython.
#> dist :replaced => {3: 1/2; 7: 1/2}
#> dist :inserted => {5: 1/2; 6: 1/2}
#> dist :grown_set => exit 2 "RuntimeError"
#> dist :turned_deque => exit 2 "RuntimeError"
#> dist :unhashable => exit 2 "TypeError"
from collections import deque

from statesum import grid


def replaced():
    cell = grid(2, 2)[0][0]
    items, total = [1, 2], 0
    for index, item in enumerate(items):
        total += item
        if cell and index == 0:
            items[0] = 5
            items.append(4)
    return total


def inserted():
    cell = grid(2, 2)[0][0]
    items = [1, 2, 3]
    rest = iter(items)
    next(rest)
    if cell:
        items.insert(0, 9)
    return sum(rest)


def grown_set():
    seen, passes = {grid(2, 2)[0][0]}, 0
    for _ in seen:
        seen.add(1)
        passes += 1
    return passes


def turned_deque():
    queue = deque(grid(2, 2)[0])
    for _ in queue:
        queue.rotate(1)
    return queue[0]


def unhashable():
    a, b, c, d = grid(2, 2).cells()
    return sorted([a, b]) in {(c, d)}
