"""How fast states are found, and what each costs, beside the same recursion with `lru_cache` in CPython."""

import sys

from measure import MODELS, Run, compare, measure, statesum

GOAL = 100


def print_rates(name: str, run: Run, idle: Run, states: int, transitions: int) -> None:
    """`idle` is the same program with next to nothing to do."""
    rate = transitions / run.seconds / 1e6
    size = (run.peak_bytes - idle.peak_bytes) / states
    print(f"    {name}: {rate:.1f} million transitions a second, {size:.0f} bytes a state")


def run() -> None:
    def ours(goal: int) -> Run:
        return statesum("prob", MODELS / "race.py", f"goal={goal} --float --threads 1")

    def cached(goal: int) -> Run:
        return measure([sys.executable, str(MODELS / "race_cached.py"), str(goal)])

    solved, recursed = ours(GOAL), cached(GOAL)
    states, transitions = map(int, recursed.output.split()[:2])
    compare(f"a race of three, {states:,} states", solved, "lru_cache in CPython", recursed)
    print_rates("statesum", solved, ours(1), states, transitions)
    print_rates("CPython", recursed, cached(1), states, transitions)
