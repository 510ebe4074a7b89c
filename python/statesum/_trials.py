"""What `require`, `weigh` and `decide` do under plain Python, and a way to run trials that heeds them."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from ._errors import ModelError
from ._reading import as_key

Option = TypeVar("Option")

# That of the trial under way. It is exact, since products of factors soon leave the range of a float.
_weight: ContextVar[Fraction | None] = ContextVar("weight", default=None)


class Dropped(BaseException):
    """The run is not kept. It is no Exception, so that a model's own `except Exception` lets it through."""


def require(condition: object) -> None:
    """Drops the run unless the condition holds. Under plain Python that raises `Dropped`."""
    if not condition:
        raise Dropped("the run is dropped; statesum.simulate runs trials, and passes over these")


def weigh(w: float | Fraction) -> None:
    """Multiplies the run's weight by `w >= 0`. Under plain Python, only `simulate` keeps track of the weight."""
    if not 0 <= w < math.inf:
        raise ValueError(f"a weight must be finite and not negative, not {w}")
    require(w != 0)

    if (weight := _weight.get()) is not None:
        _weight.set(weight * Fraction(w if isinstance(w, (int, Fraction)) else float(w)))


def decide(options: Iterable[Option]) -> Option:
    """A player picks one of the options. Under plain Python the pick is random."""
    listed = list(options)
    if not listed:
        raise ValueError("there are no options to decide between")
    return random.choice(listed)


@dataclass(frozen=True)
class Simulation:
    """Estimates, from random trials."""

    trials: int
    kept: int
    outcomes: Mapping[Any, float]  # each outcome's share of the kept trials' weight

    @property
    def mean(self) -> float:
        """For a model that returns True or False, this is the chance of success."""
        return math.fsum(outcome * share for outcome, share in self.outcomes.items())


def simulate(
    model: Callable[..., object],
    parameters: Mapping[str, Any] | None = None,
    *,
    trials: int = 10_000,
    seed: int | None = None,
) -> Simulation:
    """Has Python call the model again and again. A seed goes to `random.seed`."""
    if trials < 1:
        raise ValueError(f"there must be at least one trial, not {trials}")
    if seed is not None:
        random.seed(seed)

    weights: dict[Hashable, Fraction] = defaultdict(Fraction)
    kept = 0
    for _ in range(trials):
        outer = _weight.set(Fraction(1))
        try:
            outcome = as_key(model(**parameters or {}))
            weights[outcome] += _weight.get() or 0
            kept += 1
        except Dropped:
            pass
        finally:
            _weight.reset(outer)

    if not kept:
        raise ModelError(f"none of the {trials} trials was kept; statesum.sample draws rare successes directly")
    total = sum(weights.values())
    return Simulation(trials, kept, {outcome: float(weight / total) for outcome, weight in weights.items()})
