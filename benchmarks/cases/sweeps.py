"""Grids and tilings: against hand-written sweeps, and the tuned sweep against the general one."""

from commands import CASES, MERSENNE, MODELS, statesum, yardstick
from measure import Run, measure
from settings import size
from table import compare, note, print_row, verdict

GRIDS = CASES / "grids"


def against_yardsticks() -> None:
    for n, name, target in [(size(30, 8), "stream", 5), (size(32, 10), "stream", 12), (size(32, 10), "split", 1.8)]:
        squares = statesum("count", CASES / "classics" / "power_grid.py", f"m=n={n} {MERSENNE}")
        compare(f"hard squares, {n} x {n}", squares, name, yardstick(name, f"squares {n} {n}"), target)

    n = size(24, 8)
    colors = statesum("count", MODELS / "three_colors.py", f"n={n} {MERSENNE}")
    compare(f"three colors, {n} x {n}", colors, "stream", yardstick("stream", f"colors {n} {n}"), target=3)


def against_a_large_modulus() -> None:
    model = CASES / "classics" / "power_grid.py"
    n = size(32, 10)
    large = statesum("count", model, f"m=n={n} {MERSENNE}")
    for title, arithmetic in [("modulo 10**9 + 7", "--mod 1000000007"), ("exact", "--exact")]:
        ours, theirs = measure(statesum("count", model, f"m=n={n} {arithmetic}"), large)
        print_row(f"hard squares, {n} x {n}, {title}", ours)
        if isinstance(ours, Run) and isinstance(theirs, Run):
            note(f"{ours.seconds / theirs.seconds:.2f} times as long as modulo 2**61 - 1")


def against_the_general_sweep() -> None:
    for title, model, n, arguments in [
        ("a + b <= 2 on three values", MODELS / "small_sums.py", size(14, 6), "n={}"),
        ("kings", GRIDS / "kings.py", size(28, 6), "n={} --outcome True"),
        ("dominoes", GRIDS / "dominoes.py", size(22, 6), "m=n={}"),
        ("dominating sets", GRIDS / "dominating_sets.py", size(15, 6), "n={} --outcome True"),
    ]:
        arguments = f"{arguments.format(n)} {MERSENNE}"
        general = statesum("count", model, f"{arguments} --sweep general")
        compare(f"{title}, {n} x {n}", statesum("count", model, arguments), "the general sweep", general)


def run() -> None:
    against_yardsticks()
    against_a_large_modulus()
    against_the_general_sweep()

    n = size(15, 5)
    paths = statesum("count", CASES / "connectivity" / "corner_to_corner_paths.py", f"n={n}")
    side = size(30, 8)
    ours, stream = measure(paths, yardstick("stream", f"squares {side} {side}"))
    print_row(f"corner-to-corner paths, {n} x {n}, exact", ours)
    if isinstance(ours, Run) and isinstance(stream, Run):
        times = ours.seconds / stream.seconds
        note(f"{times:.2f} times as long as stream's hard squares, {side} x {side}; at most 2: {verdict(times <= 2)}")
