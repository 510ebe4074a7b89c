"""Each function reads its arguments when it is called, as Python's do, and hands them to a generator."""


def count(start=0, step=1):
    while True:
        yield start
        start += step


def repeat(object, times=None):
    while times is None or times > 0:
        yield object
        if times is not None:
            times -= 1


def cycle(iterable, /):
    return _cycle(iter(iterable))


def _cycle(iterator):
    seen = ()
    for item in iterator:
        seen += (item,)
        yield item
    while seen:
        yield from seen


def chain(*iterables):
    for iterable in iterables:
        yield from iterable


def islice(iterable, *bounds):
    start, stop, step = (0, bounds[0], 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    if (start or 0) < 0 or (stop or 0) < 0 or (step is not None and step < 1):
        _raise("ValueError", "the bounds of islice() must not be negative")
    return _islice(iter(iterable), start or 0, stop, step or 1)


def _islice(iterator, start, stop, step):
    for index, item in zip(count() if stop is None else range(max(start, stop)), iterator):
        if index >= start and (index - start) % step == 0:
            yield item


def pairwise(iterable, /):
    return _pairwise(iter(iterable))


def _pairwise(iterator):
    for previous in iterator:
        for item in iterator:
            yield previous, item
            previous = item


def accumulate(iterable, func=None, *, initial=None):
    return _accumulate(iter(iterable) if initial is None else chain((initial,), iterable), func)


def _accumulate(iterator, function):
    for total in iterator:
        yield total
        for item in iterator:
            total = total + item if function is None else function(total, item)
            yield total


def product(*iterables, repeat=1):
    _expect_count(repeat)
    return _product(tuple(tuple(iterable) for iterable in iterables) * repeat, ())


def _product(pools, chosen):
    if len(chosen) == len(pools):
        yield chosen
    else:
        for item in pools[len(chosen)]:
            yield from _product(pools, (*chosen, item))


def combinations(iterable, r):
    _expect_count(r)
    return _combinations(tuple(iterable), r, 0, 1, ())


def combinations_with_replacement(iterable, r):
    _expect_count(r)
    return _combinations(tuple(iterable), r, 0, 0, ())


def _combinations(pool, left, start, gap, chosen):
    if left == 0:
        yield chosen
    else:
        for index in range(start, len(pool) - gap * (left - 1)):
            yield from _combinations(pool, left - 1, index + gap, gap, (*chosen, pool[index]))


def permutations(iterable, r=None):
    if _is_scrambled(iterable):
        _expect_count(r or 0)
        return _arrangements(iterable, len(iterable) if r is None else r)
    pool = tuple(iterable)
    _expect_count(r or 0)
    return _permutations(pool, len(pool) if r is None else r, ())


def _permutations(pool, left, chosen):
    if left == 0:
        yield chosen
    elif left <= len(pool):
        for index in range(len(pool)):
            yield from _permutations(pool[:index] + pool[index + 1 :], left - 1, (*chosen, pool[index]))


def _expect_count(number):
    if not range(number + 1):
        _raise("ValueError", "the number of items must not be negative")


def groupby(iterable, key=None):
    return _groupby(iter(iterable), key)


def _groupby(iterator, key):
    # The groups share the iterator. `ahead` holds the key and the item that were read and not yet given out.
    ahead = None
    group_number = 0

    def look_ahead():
        nonlocal ahead
        if ahead is None:
            for item in iterator:
                ahead = (item if key is None else key(item), item)
                break
        return ahead is not None

    def group(wanted, own_number):
        nonlocal ahead
        while own_number == group_number and look_ahead() and ahead[0] == wanted:
            item, ahead = ahead[1], None
            yield item

    while look_ahead():
        wanted = ahead[0]
        yield wanted, group(wanted, group_number)
        group_number += 1
        while look_ahead() and ahead[0] == wanted:
            ahead = None


def compress(data, selectors):
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def filterfalse(function, iterable, /):
    return (item for item in iterable if not (item if function is None else function(item)))


def starmap(function, iterable, /):
    return (function(*arguments) for arguments in iterable)


def takewhile(predicate, iterable, /):
    return _takewhile(predicate, iter(iterable))


def _takewhile(predicate, iterator):
    for item in iterator:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate, iterable, /):
    return _dropwhile(predicate, iter(iterable))


def _dropwhile(predicate, iterator):
    for item in iterator:
        if not predicate(item):
            yield item
            break
    yield from iterator


def zip_longest(*iterables, fillvalue=None):
    return _zip_longest([iter(iterable) for iterable in iterables], fillvalue)


def _zip_longest(iterators, filling):
    while iterators:
        row = ()
        for index in range(len(iterators)):
            for item in iterators[index] or ():
                row += (item,)
                break
            else:
                iterators[index] = None
                if not any(iterators):
                    return
                row += (filling,)
        yield row


def batched(iterable, n):
    if n < 1:
        _raise("ValueError", "a batch must have at least one item")
    return _batched(iter(iterable), n)


def _batched(iterator, size):
    while batch := tuple(islice(iterator, size)):
        yield batch


def tee(iterable, n=2, /):
    _expect_count(n)
    iterator = iter(iterable)
    waiting = [() for _ in range(n)]

    def branch(own):
        while True:
            if not waiting[own]:
                for item in iterator:
                    waiting[:] = [(*items, item) for items in waiting]
                    break
                else:
                    return
            item, waiting[own] = waiting[own][0], waiting[own][1:]
            yield item

    return tuple([branch(own) for own in range(n)])
