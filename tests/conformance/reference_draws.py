"""The reference's draws, and the loops that take them every way or at random."""

from __future__ import annotations

import itertools
import math
import random as system_random
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any


class Dropped(Exception):
    """The run failed a `require`."""


class TooLarge(Exception):
    """Brute force cannot settle this."""


class Run:
    """One run: it replays `script`, then takes the first option of each draw, or a random one if `rng` is set."""

    def __init__(self, script: list[list[int]], rng: system_random.Random | None = None) -> None:
        self.script, self.rng, self.depth, self.weight = script, rng, 0, Fraction(1)

    def pick(self, size: int, weights: Sequence[Any] | None = None) -> int:
        if size <= 0:
            raise IndexError("draw from nothing")
        if weights and (len(weights) != size or min(weights) < 0 or not any(weights)):
            raise ValueError("bad weights")
        self.depth += 1
        if self.depth > (10**6 if self.rng else 400):
            raise TooLarge
        if self.rng:
            return (
                self.rng.choices(range(size), [float(w) for w in weights])[0] if weights else self.rng.randrange(size)
            )
        options = [i for i in range(size) if weights[i] > 0] if weights else range(size)
        if self.depth > len(self.script):
            self.script.append([0, len(options)])
        index = options[self.script[self.depth - 1][0]]
        self.weight *= Fraction(weights[index]) / Fraction(sum(weights)) if weights else Fraction(1, size)
        return index


run = Run([])


class Uniform:
    """`offset + scale * u`, where each comparison narrows the interval that is known to hold `u`."""

    def __init__(self, interval: list[Fraction] | None = None, scale: Any = 1, offset: Any = 0) -> None:
        self.interval, self.scale, self.offset = interval or [Fraction(0), Fraction(1)], scale, offset

    def __lt__(self, bound: Any) -> bool:
        low, high = self.interval
        cut = min(max((Fraction(bound) - self.offset) / self.scale, low), high)
        below = run.pick(2, [cut - low, high - cut]) == 0
        self.interval[below] = cut
        return below == (self.scale > 0)

    def __gt__(self, bound: Any) -> bool:
        return not self < bound

    def __mul__(self, factor: Any) -> Uniform:
        return Uniform(self.interval, self.scale * factor, self.offset * factor)

    def __add__(self, shift: Any) -> Uniform:
        return Uniform(self.interval, self.scale, self.offset + shift)

    def __sub__(self, shift: Any) -> Uniform:
        return self + -shift

    def __rsub__(self, start: Any) -> Uniform:
        return self * -1 + start

    def __truediv__(self, divisor: Any) -> Uniform:
        return self * (1 / Fraction(divisor))

    def __floor__(self) -> int:
        start = math.floor(min(self.offset, self.offset + self.scale))
        return next(n for n in itertools.count(start) if self < n + 1)

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def __round__(self) -> int:
        return math.floor(self + Fraction(1, 2))

    def __int__(self) -> int:
        floor = math.floor(self)
        return floor + (floor < 0)

    __le__, __ge__, __rmul__, __radd__ = __lt__, __gt__, __mul__, __add__


def choice(items: Sequence[Any]) -> Any:
    return items[run.pick(len(items))]


def choices(population: Sequence[Any], weights: Sequence[Any] | None = None, k: int = 1) -> list[Any]:
    return [population[run.pick(len(population), weights and list(weights))] for _ in range(k)]


def sample(population: Sequence[Any], k: int) -> list[Any]:
    pool = list(population)
    return [pool.pop(run.pick(len(pool))) for _ in range(k)]


def shuffle(items: list[Any]) -> None:
    items[:] = sample(items, len(items))


def binomial(n: int = 1, p: Any = Fraction(1, 2)) -> int:
    return run.pick(n + 1, [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])


def require(condition: Any) -> None:
    if not condition:
        raise Dropped


def weigh(factor: Any) -> None:
    if factor < 0:
        raise ValueError("negative weight")
    require(factor)
    run.weight *= Fraction(factor)


def hashable(outcome: Any) -> Any:
    return tuple(map(hashable, outcome)) if isinstance(outcome, (list, tuple)) else outcome


def every_run(model: Callable[[], Any], stop: Callable[[], bool]) -> dict[Any, list[Any]]:
    """Maps each outcome to [runs, weight] over the kept runs."""
    global run
    table: dict[Any, list[Any]] = defaultdict(lambda: [0, Fraction(0)])
    script: list[list[int]] = []
    while True:
        run = Run(script)
        try:
            entry = table[hashable(model())]
            entry[0] += 1
            entry[1] += run.weight
        except Dropped:
            pass
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if not script:
            return table
        script[-1][0] += 1
        if stop():
            raise TooLarge


def random_runs(model: Callable[[], Any], stop: Callable[[], bool]) -> list[tuple[Any, float]]:
    """(outcome, product of `weigh` factors) for kept runs drawn at random."""
    global run
    rng, kept = system_random.Random(1), []
    while not stop():
        run = Run([], rng)
        try:
            kept.append((model(), float(run.weight)))
        except Dropped:
            pass
    return kept
