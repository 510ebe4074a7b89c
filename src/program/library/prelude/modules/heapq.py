"""Binary heaps. The items end up where CPython puts them, since a model may look at the list."""


def _rise(heap, index, top):
    item = heap[index]
    while index > top and item < heap[(index - 1) // 2]:
        heap[index] = heap[(index - 1) // 2]
        index = (index - 1) // 2
    heap[index] = item


def _sink(heap, top):
    """Moves the gap down to a leaf along the smaller children, and lets the item rise from there."""
    item = heap[top]
    gap = top
    while (child := 2 * gap + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[gap] = heap[child]
        gap = child
    heap[gap] = item
    _rise(heap, gap, top)


def _expect_list(heap):
    if _type(heap) != "list":
        _raise("TypeError", "a heap must be a list")


def heappush(heap, item, /):
    _expect_list(heap)
    heap.insert(len(heap), item)
    _rise(heap, len(heap) - 1, 0)


def heappop(heap, /):
    _expect_list(heap)
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heapreplace(heap, item, /):
    _expect_list(heap)
    smallest = heap[0]
    heap[0] = item
    _sink(heap, 0)
    return smallest


def heappushpop(heap, item, /):
    _expect_list(heap)
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap, /):
    _expect_list(heap)
    for top in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, top)


def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[:n] if n > 0 else []


def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


def merge(*iterables, key=None, reverse=False):
    heads = []
    for iterable in iterables:
        iterator = iter(iterable)
        for item in iterator:
            heads.append((item if key is None else key(item), item, iterator))
            break
    while heads:
        best = (max if reverse else min)(range(len(heads)), key=lambda index: heads[index][0])
        _, item, iterator = heads[best]
        yield item
        for item in iterator:
            heads[best] = (item if key is None or len(heads) == 1 else key(item), item, iterator)
            break
        else:
            del heads[best]
