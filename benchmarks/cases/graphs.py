"""Models that draw first and read later: against pyAgrum, Ganak and `grid`, and at ten times the size."""

from pathlib import Path

from commands import CASES, MERSENNE, MODELS, statesum
from measure import Run, measure
from rivals import peer
from settings import size
from table import compare, note, print_row

STRUCTURE = CASES / "structure"


def networks() -> None:
    for name in ("network_alarm_table", "network_hailfinder_lines"):
        model = STRUCTURE / f"{name}.py"
        theirs = peer("pyagrum", "pyagrum_network.py", str(model))
        compare(name, statesum("prob", model, "--float"), "pyAgrum", theirs, target=1, tolerance=1e-8)


def counts() -> None:
    switches, clauses, n = size((90, 30, 60), (16, 6, 5))
    ours = statesum("count", STRUCTURE / "sparse_clauses.py", f"switches={switches} clauses={clauses}")
    theirs = peer("pyganak", "ganak_graphs.py", f"clauses {switches} {clauses}")
    compare(f"{clauses} clauses on {switches} switches", ours, "Ganak", theirs, target=1)

    ours = statesum("count", STRUCTURE / "independent_sets_of_a_graph.py", f"n={n}")
    theirs = peer("pyganak", "ganak_graphs.py", f"petersen {n}")
    compare(f"independent sets of {2 * n} vertices", ours, "Ganak", theirs, target=1)


def grids() -> None:
    n = size(24, 5)
    theirs = statesum("count", CASES / "classics" / "power_grid.py", f"m=n={n}")
    for name, model in (("a dict", MODELS / "drawn_power_grid.py"), ("numpy", STRUCTURE / "numpy_power_grid.py")):
        compare(f"power grid, {n} x {n}, from {name}", statesum("count", model, f"n={n}"), "grid", theirs, 1 / 3)


def grow(question: str, model: Path, parameter: str, length: int, arithmetic: str) -> None:
    both = [f"{parameter}={each}" for each in (length, 10 * length)]
    short, long = measure(*(statesum(question, model, f"{each} {arithmetic}") for each in both))
    for each, result in zip(both, (short, long), strict=True):
        print_row(f"{model.stem}, {each}", result)
    if isinstance(short, Run) and isinstance(long, Run):
        note(f"{long.seconds / short.seconds:.1f} times the time, {long.peak_bytes / short.peak_bytes:.1f} the memory")


def run() -> None:
    networks()
    counts()
    grids()
    grow("count", MODELS / "tree.py", "n", size(10_000, 10), MERSENNE)
    grow("prob", CASES / "records" / "hidden_chain.py", "steps", size(2000, 10), "--float")
