"""All that numpy's functions ask about the items of a list as a whole, other than their sum and their extremes."""

from collections import Counter
from math import floor


def _distinct(items, function):
    """The set of what the function gives for them, such as their dtypes or their shapes."""
    return set(_map_in_any_order(items, function))


def _members(items):
    return sorted(set(items))


def _tally(items):
    """Each value with its count, in ascending order."""
    counts = Counter(items)
    return [(value, counts[value]) for value in sorted(counts)]


def _variance(items, ddof):
    mean = _apply("/", sum(items), len(items), "float")
    squares = sum(_map_in_any_order(items, lambda item: (_bare(item) - mean) * (_bare(item) - mean)))
    return _apply("/", squares, max(len(items) - ddof, 0), "float")


def _quantile(items, share):
    """On the straight line between the two nearest items."""
    ordered = sorted(items)
    if not ordered:
        _unsupported("a median or a quantile of no items")
    place = share * (len(ordered) - 1)
    below = floor(place)
    low = _bare(ordered[below]) + 0
    return low if place == below else low + (_bare(ordered[below + 1]) - low) * (place - below)
