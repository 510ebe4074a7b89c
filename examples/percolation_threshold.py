# Each cell is open with some chance. As the grid grows, a way from top to bottom appears ever more suddenly.
from statesum import grid


def percolation_threshold(n=6, percent=59):
    rock = grid(n, n, ["closed", "open"], weights=[100 - percent, percent])
    return rock.joined("open", "top", "bottom")
