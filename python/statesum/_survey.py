"""What the first pass of a capture finds out for the second."""

from typing import Any

from ._floats import Spellings
from ._rebinding import Variable
from ._source import Source, parse


class Survey:
    def __init__(self) -> None:
        self.qualified: set[Variable] = set()
        self.shared: set[int] = set()
        self.classes_with_instances: set[type] = set()
        self.spellings = Spellings()
        self._texts: set[tuple[int, int]] = set()

    def read(self, source: Source, namespace: dict[str, Any]) -> None:
        """IPython keeps the text of all cells in `_ih`."""
        for tree in [*map(parse, namespace.get("_ih", ())), source.tree]:
            if (id(tree), id(namespace)) not in self._texts:
                self._texts.add((id(tree), id(namespace)))
                self.spellings.learn(tree, namespace)
