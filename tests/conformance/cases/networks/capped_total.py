# The ones among 2n bits, up to 60; a proof of the length costs more than these terms. Answers: binomial sums.
#> mean n=120..132 --mod 1000000007 => 805713367, 675467384, 769453163, 698640533, 443429889, 621553590, 160931786, 527394646, 347219133, 100976975, 274659668, 563126038, 529405825
from statesum import grid


def capped_total(n=3):
    return min(sum(grid(n, 2).cells()), 60)
