# A list gains items by chance while a loop goes through it. Answers: CPython.
#> dist :length => {2: 1/9; 3: 4/9; 4: 4/9}
#> mean :shrinks_first => 6
from statesum import grid


def length():
    g = grid(2, 2, 3)
    rows = [0, 1]
    for row in rows:
        if len(rows) < 4 and g[row][0]:
            rows.append(1 - row)
    return len(rows)


def shrinks_first():
    g = grid(2, 2)
    queue = [1]
    total = 0
    for item in queue:
        total += item
        if item == 1:
            if g[0][0]:
                queue.pop()
            queue.append(10)
    return total
