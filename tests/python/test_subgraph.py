"""`subgraph` under CPython, and NetworkX's edges as a parameter."""

from fractions import Fraction

import networkx as nx
import pytest

import statesum
from statesum import subgraph


def connected(links):
    return subgraph(links).components() == 1


def test_it_has_the_methods_of_edges():
    e = subgraph([("a", "b", 1), ("b", "c", 1), ("c", "a", 0), ("c", "c", 0)], vertices=["z"])
    assert (e.count(), e.components(), list(e.degrees())) == (2, 2, [0, 1, 2, 1])
    assert list(e.items())[1:3] == [(("b", "c"), True), (("c", "a"), False)]
    assert e.joined("a", "b", "c") and not e.joined("a", "b", "z")
    assert e.is_path("a", "c") and e.is_forest() and not e.is_cycle()
    with pytest.raises(ValueError, match="no vertex"):
        e.joined("a", "y")


def test_the_edges_of_a_graph_are_a_parameter():
    ring = nx.cycle_graph(4)
    assert statesum.prob(connected, {"links": ring.edges}) == Fraction(5, 16)
    assert statesum.prob(connected, {"links": ring.edges(data="p", default=0.9)}) == Fraction(9477, 10000)
    assert dict(statesum.marginals(connected, {"links": ring.edges}).links) == dict.fromkeys(ring.edges, Fraction(4, 5))
    assert len(statesum.sample(connected, {"links": ring.edges}, seed=1)[0].links) >= 3


def test_the_keys_of_a_multigraph_are_not_taken_for_chances():
    pair = nx.MultiGraph([(0, 1), (0, 1)])
    assert statesum.prob(connected, {"links": pair.edges()}) == Fraction(3, 4)
    with pytest.raises(statesum.ModelError, match="multigraph"):
        statesum.prob(connected, {"links": pair.edges})
