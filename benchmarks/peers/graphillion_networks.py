"""Answers a question about a network with Graphillion. Takes the model's name and an order of the links.

It prints the seconds that it took after its imports, and the answer.
"""

import runpy
import sys
import time
from itertools import combinations, product
from pathlib import Path
from types import ModuleType
from typing import Any

from graphillion import GraphSet, Universe

CASES = Path(__file__).parents[2] / "tests" / "conformance" / "cases" / "networks"

name, order = sys.argv[1:]
sys.modules["statesum"] = stand_in = ModuleType("statesum")
stand_in.__dict__["subgraph"] = None
model = runpy.run_path(str(CASES / f"{name}.py"))
GraphSet.omp_set_num_threads(1)


def backbone_germany() -> Any:
    chances = {(u, v): 1 - km / 2000 for u, v, km in model["LINKS"]}
    Universe.set_universe(list(chances), traversal=order)
    return GraphSet.reliability(chances, list(range(50)))


def knights_tours() -> Any:
    squares = product(range(6), repeat=2)
    moves = [(u, v) for u, v in combinations(squares, 2) if abs((u[0] - v[0]) * (u[1] - v[1])) == 2]
    Universe.set_universe(moves, traversal=order)
    return GraphSet.cycles(is_hamilton=True).len()


def karate_club_reliability() -> Any:
    Universe.set_universe(model["TIES"], traversal=order)
    return GraphSet.trees(is_spanning=True).len()


start = time.perf_counter()
answer = globals()[name]()
print(time.perf_counter() - start, answer)
