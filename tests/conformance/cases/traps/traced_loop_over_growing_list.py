# A list gains items by chance while a loop goes through it. Answer: CPython.
#> dist => {2: 1/9; 3: 4/9; 4: 4/9}
from statesum import grid


def length():
    g = grid(2, 2, 3)
    rows = [0, 1]
    for row in rows:
        if len(rows) < 4 and g[row][0]:
            rows.append(1 - row)
    return len(rows)
