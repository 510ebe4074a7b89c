"""The methods of a set of edges that come down to degrees and cycles."""


def count(self):
    return sum(self._kept())


def degrees(self):
    return [sum(kept) for kept, _ in self._by_vertex()]


def is_forest(self):
    return self._cycles() == 0


def is_cycle(self):
    return all(degree in (0, 2) for degree in self.degrees()) and self._cycles() == 1


def is_path(self, a=None, b=None):
    if a is None and b is None:
        found = self.degrees()
        return all(degree <= 2 for degree in found) and found.count(1) == 2 and self.is_forest()

    vertices = self._by_vertex(a, b)
    if a[0] == b[0] and a[1] == b[1]:
        return not any(self._kept())
    if not self._has_vertex(a):
        return False
    return all(sum(kept) == 1 if is_end else sum(kept) in (0, 2) for kept, is_end in vertices) and self.is_forest()
