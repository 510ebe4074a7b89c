"""Dice pools and hands of cards against Icepool, whose start and import are left out."""

from dataclasses import replace

import settings
from commands import CASES, statesum
from measure import Result, Run, faster, run_once
from rivals import peer
from table import print_comparison, print_geometric_mean

ROUNDS = 10

# The model, the question and its parameters. The peer knows each by the model's name.
QUESTIONS = [
    ("drop_both_ends", "prob", "dice=20 sides=20 drop=2 target=180"),
    ("roll_and_keep", "mean", "roll=10 keep=5 depth=9"),
    ("sorted_battle", "prob", "attack=12 defend=11"),
    ("longest_straight", "mean", "dice=30 sides=30"),
    ("matching_sets", "mean", "dice=30 sides=10"),
    ("ranks_only_mine", "prob", "first=5 second=4"),
    ("notrump_opening", "prob", ""),
    ("color_sources", "prob", ""),
]


def as_reported(result: Result) -> Result:
    return replace(result, seconds=float(result.output.split()[0])) if isinstance(result, Run) else result


def race(name: str, question: str, parameters: str) -> tuple[Result, Result]:
    commands = statesum(question, CASES / "pools" / f"{name}.py", parameters), peer("icepool", "icepool_pools.py", name)
    ours, theirs = run_once(commands[0]), as_reported(run_once(commands[1]))
    for _ in range(settings.size(ROUNDS, 1) - 1):
        ours, theirs = faster(ours, run_once(commands[0])), faster(theirs, as_reported(run_once(commands[1])))
    return ours, theirs


def run() -> None:
    speed_ups = []
    for name, question, parameters in QUESTIONS:
        ours, theirs = race(name, question, parameters)
        speed_ups.append(print_comparison(f"{name} {parameters}", ours, "Icepool", theirs, target=0.5))
    print_geometric_mean(speed_ups, target=3)
