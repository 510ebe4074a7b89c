"""Comparisons within containers, where an item has methods for them. The machine comes here when it meets one."""


def _same(item, other):
    return _is_same_object(item, other) or item == other


def _containers(left, right, sign):
    if _is_record(left):
        left, right = _parts(left), _parts(right)
    if sign in ("==", "!="):
        return _equal(left, right) == (sign == "==")
    for first, second in zip(left, right):
        if not _same(first, second):
            return _by_sign(sign, first, second)
    return _by_sign(sign, len(left), len(right))


def _equal(left, right):
    kind = _type(left)
    if kind not in ("tuple", "list", "deque", "dict", "defaultdict"):
        _unsupported(f"calling `__eq__` from within a comparison of this {kind}")
    if kind != "tuple" and len(left) != len(right):
        return False
    if kind in ("dict", "defaultdict"):
        return all(key in right and _same(value, right[key]) for key, value in left.items())
    return all(_same(first, second) for first, second in zip(left, right)) and len(left) == len(right)


def index_by_methods(items, value, start=0, stop=None):
    for index in range(len(items))[start:stop]:
        if _same(items[index], value):
            return index
    _raise("ValueError", f"the item is not in the {_type(items)}")


def remove_by_methods(items, value):
    del items[index_by_methods(items, value)]


def count_by_methods(items, value):
    count = 0
    for item in items:
        if _same(item, value):
            count += 1
    return count


def _extreme_by_methods(iterable, largest):
    return _extreme_by(iterable, largest)


def _sort_by_methods(iterable, reverse):
    items = tuple(iterable)
    return _sort_by_by_methods(items, items, reverse)


def _sort_by_by_methods(items, keys, reverse):
    """Makes the comparisons that CPython makes, in its order, since a method may be no true order.

    That takes the run at the start, and inserts each other item by bisection.
    """
    if len(items) >= 64:
        _unsupported("sorting 64 or more items by `__lt__`; sort by a `key=` that gives numbers or tuples")
    order = list(range(len(items))[:: -1 if reverse else 1])
    falls = bool(keys[order[1]] < keys[order[0]])
    run = 2
    while run < len(order) and bool(keys[order[run]] < keys[order[run - 1]]) == falls:
        run += 1
    if falls:
        order[:run] = order[:run][::-1]
    for end in range(run, len(order)):
        low, high = 0, end
        while low < high:
            middle = (low + high) // 2
            if keys[order[end]] < keys[order[middle]]:
                high = middle
            else:
                low = middle + 1
        order.insert(low, order.pop(end))
    return [items[index] for index in order[:: -1 if reverse else 1]]
