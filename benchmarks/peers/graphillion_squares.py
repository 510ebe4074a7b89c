"""Counts hard squares with Graphillion, as the vertex sets that hold no edge. Takes a method and the side."""

import sys

from graphillion import GraphSet, Universe, VertexSetSet

method, side = sys.argv[1], int(sys.argv[2])
cells = range(1, side * side + 1)
across = [(cell, cell + 1) for cell in cells if cell % side]
down = [(cell, cell + side) for cell in cells[:-side]]
edges = sorted(across + down)

GraphSet.omp_set_num_threads(1)
Universe.set_universe(edges, traversal="as-is")  # row by row, so that the frontier is one row

if method == "independent_sets":
    print(VertexSetSet.independent_sets(edges).len())
else:
    print(VertexSetSet({}).non_supergraphs(VertexSetSet([list(edge) for edge in edges])).len())
