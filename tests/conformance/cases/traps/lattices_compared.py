# Python compares lattices and networks by identity, and keeps a link's ends as they were given. Answers: by hand.
#> prob :networks => 0 or refused
#> mean :members => 2 or refused
#> prob :ends => 1
from statesum import grid, subgraph


def networks():
    return subgraph([(0, 1)]) == subgraph([(0, 1)])


def members():
    return len({grid(1, 2), grid(1, 2)})


def ends():
    return str(subgraph([(1, 2), (True, 3)]).items()[1][0]) == "(True, 3)"
