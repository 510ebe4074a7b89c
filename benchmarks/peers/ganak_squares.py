"""Counts hard squares with Ganak: a variable for each cell, and a clause for each pair. Takes the side."""

import sys

from pyganak import Counter

side = int(sys.argv[1])
cells = range(1, side * side + 1)

counter = Counter()
counter.add_clauses([[-cell, -(cell + 1)] for cell in cells if cell % side])
counter.add_clauses([[-cell, -(cell + side)] for cell in cells[:-side]])
print(counter.count())
