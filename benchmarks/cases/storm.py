"""Five chains against Storm's sound mode and its exact mode, model building included."""

from chains import CHAINS, Chain
from commands import statesum
from measure import Run, measure
from rivals import peer
from settings import size
from table import SpeedUp, note, print_comparison, print_geometric_mean
from tuning import fastest

PRECISION = 1e-6  # relative; Storm's default
SOLVERS = {
    "sound": ["default", "topological", "optimistic_value_iteration", "sound_value_iteration", "interval_iteration"],
    "exact": ["default", "topological", "eigen", "elimination", "rational_search"],
}


def against_storm(chain: Chain, mode: str) -> SpeedUp | None:
    exact = mode == "exact"
    name, parameters = chain.model.stem, size(chain.exact if exact else chain.large, chain.tiny)
    arithmetic, tolerance = ("--exact", 0.0) if exact else (f"--float --tol {PRECISION}", 2 * PRECISION)

    command = statesum(chain.question, chain.model, f"{parameters} {arithmetic}")
    solvers = SOLVERS[mode] + ([] if chain.cyclic else ["acyclic"])
    storms = {solver: peer("stormpy", "storm_chain.py", f"{mode} {solver} {name} {parameters}") for solver in solvers}
    best = fastest(storms, command, tolerance)

    ours, theirs = measure(command, storms[best])
    target = None if exact else 2
    speed_up = print_comparison(f"{name}, {parameters}", ours, f"Storm, {mode}", theirs, target, tolerance)
    if isinstance(theirs, Run):
        note(f"{'cyclic' if chain.cyclic else 'acyclic'}, {int(theirs.output.split()[-2]):,} states; solver: {best}")
    return speed_up


def run() -> None:
    print_geometric_mean([against_storm(chain, "sound") for chain in CHAINS], target=2)
    print_geometric_mean([against_storm(chain, "exact") for chain in CHAINS], target=10)
