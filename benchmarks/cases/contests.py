"""Contest problems at their full size against a contestant's tables, and plain code against CPython."""

import sys
from dataclasses import replace

from commands import CASES, MERSENNE, MODELS, statesum, yardstick
from growth import grow
from measure import Run, measure
from settings import size
from table import SpeedUp, compare, print_comparison, print_geometric_mean

SHORTEST_TIME = 0.02  # seconds; statesum needs most of that to start

# Each with its modulus.
PROBLEMS = {
    "coin_sequences": 10**9 + 7,
    "coin_multisets": 10**9 + 7,
    "equal_halves": 10**9 + 7,
    "share_candies": 10**9 + 7,
    "visit_every_city": 10**9 + 7,
    "far_apart_neighbors": 998244353,
}

PLAIN_CODE = {"sieve": 3_000_000, "edit_distance": 1500, "collatz": 300_000, "queens": 10, "cached_game": 2000}


def against_contestant(name: str, modulus: int) -> SpeedUp | None:
    command = statesum("count", CASES / "contests" / f"{name}.py:{name}", f"--mod {modulus}")
    ours, theirs = measure(command, yardstick("contests", name))
    if isinstance(theirs, Run):
        theirs = replace(theirs, seconds=max(theirs.seconds, SHORTEST_TIME))
    return print_comparison(name, ours, "contests", theirs, target=1 / 12)


def run() -> None:
    print_geometric_mean([against_contestant(*problem) for problem in PROBLEMS.items()], target=1 / 4)

    knapsack = MODELS / "knapsack.py"
    grow("count", knapsack, f"capacity={size(10**6, 10**5)} items={{}}", size(200, 20), MERSENNE, most_time=12)
    for arithmetic in (MERSENNE, "--float"):
        arguments = f"capacity={size(10**6, 10**5)} items={size(1000, 20)} {arithmetic}"
        together, alone = (statesum("count", knapsack, arguments, threads) for threads in (2, 1))
        compare(f"a knapsack on two threads, {arithmetic.split()[0]}", together, "one thread", alone, 1.5, 1e-8)

    plain = MODELS / "plain_code.py"
    for name, full in PLAIN_CODE.items():
        n = size(full, 6)
        ours = statesum("mean", plain.with_name(f"{plain.name}:{name}"), f"n={n}")
        compare(f"{name}, n={n}", ours, "CPython", [sys.executable, str(plain), name, str(n)], 1)
