"""The methods of a set of edges that come down to degrees and cycles."""


def count(self):
    return sum(self._kept())


def degrees(self):
    return [sum(kept) for kept, _ in self._by_vertex()]


def items(self):
    return [(ends, kept == 1) for ends, kept in zip(self._ends(), self._kept())]


def _position(self, vertex):
    vertices = self._vertices()
    if vertices is None:
        return vertex
    if vertex not in vertices:
        _raise("ValueError", f"{vertex!r} is no vertex of the network; one without links is named in `vertices=`")
    return 0, vertices.index(vertex)


def joined(self, a, b, *others):
    return self._joined(self._position(a), self._position(b), *[self._position(other) for other in others])


def is_forest(self):
    return self._cycles() == 0


def is_cycle(self):
    return all(degree in (0, 2) for degree in self.degrees()) and self._cycles() == 1


def is_path(self, a=None, b=None):
    if a is None and b is None:
        found = self.degrees()
        return all(degree <= 2 for degree in found) and found.count(1) == 2 and self.is_forest()
    if a is None or b is None:
        _raise("TypeError", "is_path takes both ends, or neither")

    a, b = self._position(a), self._position(b)
    vertices = self._by_vertex(a, b)
    if a[0] == b[0] and a[1] == b[1]:
        return not any(self._kept())
    if not self._has_vertex(a):
        return False
    return all(sum(kept) == 1 if is_end else sum(kept) in (0, 2) for kept, is_end in vertices) and self.is_forest()
