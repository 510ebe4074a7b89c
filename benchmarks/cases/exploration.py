"""How fast states are found, and what each costs, beside the same recursion with `lru_cache` in CPython."""

import sys

from commands import MODELS, statesum
from measure import Command, Result, Run, measure
from settings import size
from table import note, print_comparison


def ours(goal: int) -> Command:
    return statesum("prob", MODELS / "race.py", f"goal={goal} --float")


def cached(goal: int) -> Command:
    return [sys.executable, str(MODELS / "race_cached.py"), str(goal)]


def print_rates(name: str, run: Result, idle: Result, states: int, transitions: int) -> None:
    """`idle` is the same program with next to nothing to do."""
    if isinstance(run, Run) and isinstance(idle, Run):
        rate = transitions / run.seconds / 1e6
        each = (run.peak_bytes - idle.peak_bytes) / states
        note(f"{name}: {states:,} states, {rate:.1f} million transitions a second, {each:.0f} bytes a state")


def run() -> None:
    goal = size(100, 10)
    solved, recursed = measure(ours(goal), cached(goal))
    print_comparison(f"a race of three to {goal}", solved, "lru_cache in CPython", recursed, 5, tolerance=1e-8)
    if isinstance(recursed, Run):
        states, transitions = map(int, recursed.output.split()[:2])
        our_idle, their_idle = measure(ours(1), cached(1))
        print_rates("statesum", solved, our_idle, states, transitions)
        print_rates("CPython", recursed, their_idle, states, transitions)
