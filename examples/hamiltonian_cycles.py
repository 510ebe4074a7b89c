# Closed loops through every vertex of a grid (OEIS A003763).
from statesum import edges


def hamiltonian_cycles(m=4, n=4):
    loop = edges(m, n)
    return all(degree == 2 for degree in loop.degrees()) and loop.components() == 1
