# The power grid, with its bulbs drawn into a dict.
from random import randint


def drawn_power_grid(n=3):
    on = {(r, c): randint(0, 1) for r in range(n) for c in range(n)}
    return not any(on[r, c] and (on.get((r + 1, c)) or on.get((r, c + 1))) for r, c in on)
