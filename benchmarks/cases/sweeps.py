"""Grids and tilings: against hand-written sweeps, and the tuned sweep against the general one."""

from measure import CASES, MODELS, compare, report, statesum, yardstick

MERSENNE = "--mod 2305843009213693951"
POWER_GRID = CASES / "classics" / "power_grid.py"
GRIDS = CASES / "grids"


def against_yardsticks() -> None:
    stream = yardstick("stream", "squares 30 30")
    alone = statesum("count", POWER_GRID, f"m=n=30 {MERSENNE} --threads 1")
    together = statesum("count", POWER_GRID, f"m=n=30 {MERSENNE} --threads 2")

    compare("hard squares, 30 x 30", alone, "stream", stream)
    compare("hard squares, 30 x 30", alone, "split", yardstick("split", "squares 30 30"))
    compare("the same on two threads", together, "one thread", alone)

    wide = [statesum("count", POWER_GRID, f"m=n=34 {MERSENNE} --threads {count}") for count in (1, 2)]
    compare("34 x 34 on two threads", wide[1], "one thread", wide[0])

    paths = statesum("count", CASES / "connectivity" / "corner_to_corner_paths.py", "n=15 --threads 1")
    report("corner-to-corner paths, 15 x 15, exact", paths)
    print(f"    {paths.seconds / stream.seconds:.2f} times as long as stream's hard squares at 30 x 30")


def against_the_general_sweep() -> None:
    for title, model, arguments in [
        ("a + b <= 2 on three values, 14 x 14", MODELS / "small_sums.py", "n=14"),
        ("kings, 28 x 28", GRIDS / "kings.py", "n=28 --outcome True"),
        ("dominoes, 22 x 22", GRIDS / "dominoes.py", "m=n=22"),
        ("dominating sets, 15 x 15", GRIDS / "dominating_sets.py", "n=15 --outcome True"),
    ]:
        arguments += f" {MERSENNE} --threads 1"
        general = statesum("count", model, f"{arguments} --sweep general")
        compare(title, statesum("count", model, arguments), "the general sweep", general)


def run() -> None:
    against_yardsticks()
    against_the_general_sweep()
