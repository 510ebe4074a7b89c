# Ways to cover a floor with 1 by 2 mats so that four never meet at a point (OEIS A068925).
from statesum import ORTHOGONAL, grid, require

UP, LEFT, RIGHT, DOWN = ORTHOGONAL


def tatami(n=6, width=6):
    toward = grid(n, width, ORTHOGONAL)  # each cell points at its other half
    for (r, c), (dr, dc) in toward.items():
        require(0 <= r + dr < n and 0 <= c + dc < width and toward[r + dr, c + dc] == (-dr, -dc))
    return all(a in (RIGHT, DOWN) or d in (UP, LEFT) for (a, _), (_, d) in toward.windows(2, 2))
