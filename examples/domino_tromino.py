# Tilings by dominoes and L trominoes (LeetCode 790, OEIS A052980).
from statesum import tiling


def domino_tromino(m=2, n=3):
    tiling(m, n, ["##", "##/#."])
