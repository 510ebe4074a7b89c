"""Solves a Bayesian network with pyAgrum. Takes a model that makes each node by `draw(node, size, *causes)`.

The model is run once with nodes in place of values, which gives the arcs, the evidence and the question.
"""

import itertools
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pyagrum


class Node:
    def __init__(self, name: str, size: int) -> None:
        self.name, self.size = name, size

    def __eq__(self, value: object) -> Any:
        return self.name, value


def add_node(number: int, size: int, *causes: Node) -> Node:
    node = Node(f"v{number}", size)
    network.add(node.name, size)
    for cause in reversed(causes):
        network.addArc(cause.name, node.name)
    rows = [weights_of(number, size, *values) for values in itertools.product(*(range(each.size) for each in causes))]
    network.cpt(node.name).fillWith([weight / sum(row) for row in rows for weight in row])
    return node


network = pyagrum.BayesNet()
evidence: list[tuple[str, int]] = []
sys.modules["statesum"] = SimpleNamespace(require=evidence.append)  # type: ignore[assignment]
model: dict[str, Any] = {}
exec(Path(sys.argv[1]).read_text(encoding="utf-8"), model)
weights_of = model["draw"]
model.update(draw=add_node, choices=lambda _, weights: [weights])
asked, value = model["network"]()

inference = pyagrum.LazyPropagation(network)
inference.setNumberOfThreads(1)
inference.setEvidence(dict(evidence))
inference.addTarget(asked)
print(inference.posterior(asked)[value])
