# The Ising model on a torus at coupling K; the outcome is the energy per spin.
from math import exp

from statesum import grid, weigh


def ising_partition_function(n=4, K=0.44):
    spins = grid(n, n, [-1, 1], wrap="both")
    weigh(2 ** (n * n))  # cancels the chance of the draw
    energy = 0
    for a, b in spins.pairs():
        weigh(exp(K * a * b))
        energy -= a * b
    return energy / (n * n)
