"""What `require`, `weigh` and `decide` do under plain Python, and a way to run trials that heeds them."""

import contextlib
import math
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from ._errors import ModelError
from ._playing import Player
from ._policies import Policy
from ._reading import as_key

Option = TypeVar("Option")

# That of the trial under way. It is exact, since products of factors soon leave the range of a float.
_weight: ContextVar[Fraction | None] = ContextVar("weight", default=None)
_player: ContextVar[Player | None] = ContextVar("player", default=None)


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


class Everything:
    """What a player sees by default: every draw made so far."""

    __name__ = "EVERYTHING"

    def __repr__(self) -> str:
        return self.__name__


EVERYTHING = Everything()


def decide(options: Iterable[Option], player: int = 0, sees: object = EVERYTHING) -> Option:
    """Player 0 or 1 picks one of the options, knowing only `sees` and what they saw and picked before.

    Under plain Python the pick is random, unless `simulate` plays a policy.
    """
    listed = list(options)
    if not listed:
        raise ValueError("there are no options to decide between")
    if player not in (0, 1):
        raise ValueError(f"the player is 0 or 1, not {player!r}")
    if (playing := _player.get()) is None:
        return random.choice(listed)
    pick: Option = playing.pick(sys._getframe(1), listed, player, sees)
    return pick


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
    policy: Policy | None = None,
) -> Simulation:
    """Has Python call the model again and again. A seed goes to `random.seed`, and a policy answers `decide`."""
    if trials < 1:
        raise ValueError(f"there must be at least one trial, not {trials}")
    if seed is not None:
        random.seed(seed)
    if policy is not None and not isinstance(policy, Policy):
        raise TypeError("policy is the `policy` of an answer, as in mean(model, maximize=True, policy=True).policy")

    player = None if policy is None else Player(policy, model)
    with contextlib.ExitStack() as stack:
        stack.callback(_player.reset, _player.set(player))
        if player:
            stack.enter_context(player.watching_loops())
        return _run_trials(lambda: model(**parameters or {}), trials, player)


def _run_trials(trial: Callable[[], object], trials: int, player: Player | None) -> Simulation:
    weights: dict[Hashable, Fraction] = defaultdict(Fraction)
    kept = 0
    for _ in range(trials):
        outer = _weight.set(Fraction(1))
        if player:
            player.begin()
        try:
            outcome = as_key(trial())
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
