"""The methods of sets, where an argument is an iterator. They read it as far as Python does, and in step."""


def _is_disjoint(self, other):
    for item in other:
        if item in self:
            return False
    return True


def _is_superset(self, other):
    for item in other:
        if item not in self:
            return False
    return True


def _intersection(self, *others):
    result = self
    for other in others:
        if _type(other) != "iterator":
            result = result.intersection(other)
            continue

        found = set()
        for item in other:
            if item in result:
                found.add(item)
                if len(found) == len(result):
                    break
        result = frozenset(found) if _type(self) == "frozenset" else found
    return result


def _update(self, *others):
    for other in others:
        for item in other:
            self.add(item)


def _intersection_update(self, *others):
    self.intersection_update(_intersection(self, *others))


def _difference_update(self, *others):
    for other in others:
        for item in other if _type(other) == "iterator" else tuple(other):
            self.discard(item)
