# The mean number of the 40 cities on a ring that city 0 reaches.
# Answer: city k is reached with chance p**k + p**(40 - k) - p**40.
#> mean --mod 1000000007 => 958114809
from statesum import subgraph


def cities_reached(n=40):
    e = subgraph([(k, (k + 1) % n) for k in range(n)], p=0.9)
    return sum(e.joined(0, city) for city in range(n))
