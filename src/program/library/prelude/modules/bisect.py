"""Searching sorted sequences."""


def _search(items, wanted, low, high, key, passes_equals):
    if _type(items) in ("dict", "Counter", "defaultdict", "OrderedDict"):
        _unsupported(f"searching this {_type(items)}")
    if low < 0:
        _raise("ValueError", "lo must not be negative")
    if high is None or high == -1:
        high = len(items)
    while low < high:
        middle = (low + high) // 2
        rank = items[middle] if key is None else key(items[middle])
        if not wanted < rank if passes_equals else rank < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def bisect_left(a, x, lo=0, hi=None, *, key=None):
    return _search(a, x, lo, hi, key, False)


def bisect_right(a, x, lo=0, hi=None, *, key=None):
    return _search(a, x, lo, hi, key, True)


def _insert(items, item, low, high, key, passes_equals):
    if _type(items) not in ("list", "deque"):
        _unsupported(f"insort() into this {_type(items)}")
    items.insert(_search(items, item if key is None else key(item), low, high, key, passes_equals), item)


def insort_left(a, x, lo=0, hi=None, *, key=None):
    _insert(a, x, lo, hi, key, False)


def insort_right(a, x, lo=0, hi=None, *, key=None):
    _insert(a, x, lo, hi, key, True)


bisect = bisect_right
insort = insort_right
