"""Networks against Graphillion in its best order of the links, with its start and import left out."""

import settings
from commands import CASES, statesum
from measure import Run, measure_beside_report
from rivals import peer
from table import note, print_comparison, print_geometric_mean
from tuning import fastest

# The model, its function, the question and its parameters. The peer knows each by the model's name.
QUESTIONS = [
    ("backbone_germany", "all_terminal", "prob", "--float"),
    ("knights_tours", "knights_tours", "count", "m=n=6"),
    ("karate_club_reliability", "spanning_trees", "count", ""),
]
ORDERS = ["greedy", "bfs", "dfs", "as-is"]
TOLERANCE = 1e-12


def run() -> None:
    speed_ups = []
    for name, function, question, parameters in settings.size(QUESTIONS, QUESTIONS[:1]):
        command = statesum(question, CASES / "networks" / f"{name}.py:{function}", parameters)
        orders = {order: peer("graphillion", "graphillion_networks.py", f"{name} {order}") for order in ORDERS}
        best = fastest(orders, command, TOLERANCE)
        ours, theirs = measure_beside_report(command, orders[best], rounds=5)
        speed_ups.append(print_comparison(f"{name} {parameters}", ours, "Graphillion", theirs, tolerance=TOLERANCE))
        if isinstance(theirs, Run):
            note(f"order: {best}; its memory: {theirs.peak_bytes / 2**20:.0f} MB")
    print_geometric_mean(speed_ups, target=3)
