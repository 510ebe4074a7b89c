# Connections in a grid whose cells are known only by their classes.
# Answers: 17/81 * 15/36 by hand; by listing the 81 grids.
#> prob :crossing --without patience,tracing => 85/972
#> mean :clusters --without patience,tracing => 73/81
from random import randint

from statesum import grid


def crossing():
    dice = [randint(1, 6) for _ in range(3)]
    return grid(2, 2, 3).joined(1, "top", "bottom") and dice[0] < dice[2]


def clusters():
    return grid(2, 2, 3).clusters(1)
