# Each cell's value x says how many of its neighbors hold the value partner[x] (OEIS A197230).
# The entry guesses a recurrence of order 22. It fails at n=23; the true order is 25.
from statesum import grid


def self_counting_cells(n=4, width=3, partner=(4, 3, 0, 1, 2)):
    g = grid(n, width, 5)
    return all(around.count(partner[x]) == x for x, around in g.neighbors())
