# race.py as a memoized recursion. Prints the number of states, the number of transitions, and the chance.
import sys
from functools import lru_cache

goal = int(sys.argv[1])


@lru_cache(maxsize=None)  # noqa: UP033
def race(a, b, c):
    if a >= goal or b >= goal or c >= goal:
        return a > b + 1 and a > c + 1
    first = race(a + 1, b, c) + race(a + 2, b, c)
    second = race(a, b + 1, c) + race(a, b + 2, c)
    third = race(a, b, c + 1) + race(a, b, c + 2)
    return (first + second + third) / 6


chance = race(0, 0, 0)
calls = race.cache_info()
print(calls.currsize, calls.hits + calls.misses - 1, chance)
