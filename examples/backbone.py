# Do all cities of the backbone nobel-us (SNDlib) stay in touch, when longer links fail more often?
from statesum import subgraph

KILOMETERS = [
    ("Palo Alto", "San Diego", 704), ("Palo Alto", "Salt Lake", 975), ("Palo Alto", "Seattle", 1121),
    ("San Diego", "Houston", 2109), ("San Diego", "Seattle", 1715), ("Boulder", "Lincoln", 744),
    ("Boulder", "Houston", 1483), ("Boulder", "Salt Lake", 545), ("Washington", "Princeton", 294),
    ("Washington", "Ithaca", 420), ("Washington", "Houston", 1952), ("Atlanta", "Pittsburgh", 864),
    ("Atlanta", "Houston", 1132), ("Urbana", "Lincoln", 704), ("Urbana", "Pittsburgh", 728),
    ("Urbana", "Seattle", 2834), ("Ann Arbor", "Princeton", 787), ("Ann Arbor", "Ithaca", 587),
    ("Ann Arbor", "Salt Lake", 2348), ("Princeton", "Pittsburgh", 441), ("Ithaca", "Pittsburgh", 353),
]  # fmt: skip


def backbone(links=KILOMETERS):
    e = subgraph([(u, v, 1 - km / 20000) for u, v, km in links])
    return e.components() == 1
