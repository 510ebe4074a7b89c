"""Classic processes against hand-written tables in plain doubles, and the time to start."""

from measure import CASES, compare, report, statesum, yardstick

CLASSICS = CASES / "classics"


def run() -> None:
    report("a small model, from start to end", statesum("prob", CLASSICS / "power_grid.py"))

    knight = statesum("prob", CLASSICS / "knight.py", "n=300 k=1000 row=150 col=150 --float --threads 1")
    compare("knight, 300 x 300, 1000 moves", knight, "tables", yardstick("tables", "knight 300 1000"))

    for n in (10**5, 10**6):
        k, most = n * 9 // 10, n // 2
        new_21 = statesum("prob", CLASSICS / "new_21.py", f"n={n} k={k} max_points={most} --float --threads 1")
        compare(f"New 21, n={n}", new_21, "tables", yardstick("tables", f"new21 {n} {k} {most}"))
