# In how many ways can vertices be picked, with no two of them linked? The default is the Petersen graph.
from random import randint


def independent_sets(n=5):
    links = [(i, (i + 1) % n) for i in range(n)] + [(i, n + i) for i in range(n)]
    links += [(n + i, n + (i + 2) % n) for i in range(n)]
    picked = [randint(0, 1) for _ in range(2 * n)]
    return not any(picked[u] and picked[v] for u, v in links)
