"""Dice pools and hands of cards against Icepool, whose start and import are left out."""

from commands import CASES, statesum
from measure import measure_beside_report
from rivals import peer
from table import print_comparison, print_geometric_mean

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


def run() -> None:
    speed_ups = []
    for name, question, parameters in QUESTIONS:
        command = statesum(question, CASES / "pools" / f"{name}.py", parameters)
        ours, theirs = measure_beside_report(command, peer("icepool", "icepool_pools.py", name))
        speed_ups.append(print_comparison(f"{name} {parameters}", ours, "Icepool", theirs, target=0.5))
    print_geometric_mean(speed_ups, target=3)
