#!/usr/bin/env python3
"""Random models that only just have a length, or only just lack one, against the same lengths one by one.

Each does something else from a length on that lies beyond those at which a lattice is first traced, or reads what a
shortened lattice would get wrong. Ranges, far lengths and recurrences may be refused, but what they give must be what
`--without lengths` gives.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

HEADER = """from collections import deque
from random import choice, randint
from statesum import *

def charge(ledger, fee):
    ledger.append(fee)
    return fee

"""

# In the templates, `k` is a length at which something changes, and `op` is a comparison. Each ends with a number in
# `x`, or returns a truth value.
WALK = "for _ in range({count}):\n    x = (x + choice([0, 1, 1])) % 3\n"
HITS = "for _ in range({count}):\n    x += randint(0, 1)\n"
LOOPS = [
    "x = 0\n" + WALK,
    "x = int(n {op} {k})\n" + WALK,
    "x = 0\n" + HITS + "if n {op} {k}:\n    x += 1",
    "x = 0\n" + HITS + "x += n",
    "x = n\n" + HITS,
    "x = 0\n" + HITS + "x = x / n",
    "x = 0\n" + HITS + "print(x / n, f'{{n:>5}}', '%d' % n)",
    "x = 0\n" + HITS + "share = x / n\ntext = f'{{n}}: {{share:.2f}}'",
    "x = len(str(n))\n" + HITS,
    "x = 0\nfor _ in range(n if randint(0, 1) else {k} - n):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(choice([n, 2 * n, n + 3])):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(choice([n, n - {k}, 20])):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(max(n, {k})):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(min(n, {k})):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(n, {k}, -1):\n    x += randint(0, 1)",
    "x = 0\nfor _ in range(2):\n    for _ in range({count}):\n        x += randint(0, 1)",
    "x = 0\nsteps = range(n)\nfor _ in steps:\n    x += randint(0, 1)\nx += len(steps) {op} {k}",
    "x = 0\nsteps = [range(n)]\n" + WALK + "x += steps == [range({k})]",
    "x = 0\nsizes = [n, 1]\n" + WALK + "x += sizes == [{k}, 1]",
    "x = 0\nsizes = {{'n': n}}\n" + WALK + "x += {k} in sizes.values()",
    "x = 0\nrange = lambda size: [0] * (size % 4)\n" + HITS,
    "ledger = []\nprint(charge(ledger, n))\nx = 0\n" + WALK + "x += ledger[0] {op} {k}",
    "x = tries = 0\n" + HITS + "    tries += 1\nx = x / (tries + 1)",
    "rolls = [randint(1, 3) for _ in range(n)]\nx = sum(rolls) / len(rolls)",
    "x = sum(randint(0, 1) for _ in range({count}))",
    "x = 0\n" + WALK + "    if n {op} {k}:\n        x = 0",
    "x = 0\n" + WALK + "try:\n    1 / (n - {k})\nexcept ZeroDivisionError:\n    x = 5",
    "x = 0\n" + WALK + "1 / (n - {k})",
    "x = y = 0\n" + HITS + "    y = 1 - y\ny *= randint(0, 1)\nwhile y:\n    x += randint(1, 2)",
]

TOTAL = "x = 0\nfor cell in g.cells():\n    "
LATTICES = [
    TOTAL + "x += cell",
    TOTAL + "x += cell + g[0][0]",
    TOTAL + "x += g[-1][0]\n    x += cell",
    TOTAL + "x += cell\n    if g[1][0]:\n        x += 1",
    TOTAL + "x += cell\n    weigh(1 + g[0][0])",
    "if g[0][0]:\n    for cell in g.cells():\n        weigh(2)\nx = g[0][0]",
    "w = 1\nfor cell in g.cells():\n    w *= 1 + cell\n    w *= 1 + g[0][0]\nweigh(w)\nx = g[0][0]",
    "ones = sum(g.cells())\n" + TOTAL + "x += cell + ones",
    "first = None\n" + TOTAL + "if first is None:\n        first = cell\n    x += first + cell",
    "seen = 0\n" + TOTAL + "if seen < 16:\n        seen += 1\n        kept = cell\n    x += kept + cell",
    "x = seen = 0\nfor a, b in g.pairs([(6, 0)]):\n    if seen < 18:\n        seen += 1\n        x += b",
    "return g.clusters(1) {op} {k}",
    "return max(g.clusters(1), 1) {op} {k}",
    "x = g[0][0]\n((0,) * {k})[g.clusters(1)]",
    "return sum(g.cells()) {op} {k}",
    "return sum(cell - 1 for cell in g.cells()) {op} -{k}",
    "return sum(cell + 1 for cell in g.cells()) {op} {k}",
    "return (g[0][0] + g[1 % n][0] + sum(cell * 0 + 1 for cell in g.cells())) % {k} {op} 3",
    "return (n if g[0][0] else 0) {op} {k}",
    "return max(g[0][0], n) {op} {k}",
    "return bool(n - {k} if g[0][0] else 0)",
    "return list(g.cells()) == [0] * {k}",
    "return list(g.cols()) != [(0,) * {k}]",
    "return range(n) == range({k})",
    "return all(range(n - 2 * {k}, n - {k}))",
    "last = deque(maxlen={k})\nfor cell in g.cells():\n    last.append(cell)\nx = sum(last)",
    "x = tuple(g.cells())",
]

TEMPLATES = [(False, body) for body in LOOPS] + [(True, body) for body in LATTICES]
LAST = 58


def make_model(seed: int) -> tuple[str, list[str], bool]:
    """The text, the question with its options, and whether it has a lattice. Seeds take the templates in turn."""
    rng = Random(seed)
    has_lattice, template = TEMPLATES[seed % len(TEMPLATES)]
    body = template.format(
        k=rng.randint(17, 26),
        op=rng.choice(["<", "<=", ">", ">=", "==", "!="]),
        count=rng.choice(["n", "n + 2", "2 * n - 1", "n - 20"]),
    ).splitlines()

    if body[-1].startswith("return"):
        question = rng.choice(["count", "prob", "total", "mean"])
    elif has_lattice or "x += randint" in template or "sum(" in template or rng.random() < 0.5:
        question = rng.choice(["mean", "mean", "variance"])
        body.append("return x")
    else:
        question = rng.choice(["count", "prob", "total"])
        body.append("return x == 1")

    if has_lattice:
        body.insert(0, "g = grid(n, 1)")
    start = "n = 3\ndef model():" if rng.random() < 0.3 else "def model(n=3):"
    text = HEADER + start + "".join(f"\n    {line}" for line in body) + "\n"
    return text, [question, *rng.choice([[], [], ["--mod", "1000003"]])], has_lattice


def ask(program: str, file: Path, question: str, *words: str) -> tuple[int, list[dict[str, object]]]:
    limits = ["--json", "--memory", "1G", "--timeout", "20", "--threads", "1"]
    done = subprocess.run([program, question, f"{file}:model", *words, *limits], capture_output=True, text=True)
    answers = [each for each in map(json.loads, done.stdout.splitlines()) if "error" not in each]
    return done.returncode, [{key: value for key, value in each.items() if key != "notes"} for each in answers]


def terms_of(recurrence: dict[str, list[str]]) -> list[Fraction]:
    numerator = [*map(Fraction, recurrence["numerator"]), *[Fraction(0)] * LAST]
    terms = [Fraction(0)]
    for n in range(1, LAST + 1):
        lags = enumerate(recurrence["coefficients"][:n], 1)
        terms.append(numerator[n] + sum(Fraction(factor) * terms[n - lag] for lag, factor in lags))
    return terms[1:]


def try_model(program: str, oracle: str, seed: int) -> tuple[str, str]:
    text, (question, *options), has_lattice = make_model(seed)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "model.py")
        file.write_text(text)

        def differs(lengths: str, *shortcuts: str) -> bool:
            status, given = ask(program, file, question, lengths, *options)
            own_status, own = ask(oracle, file, question, lengths, *options, *shortcuts)
            both = min(len(given), len(own))
            has_limit = 3 in (status, own_status)
            return given[:both] != own[:both] or (not has_limit and (status, len(given)) != (own_status, len(own)))

        alone = ["--without", "lengths"]
        far = "n=101..102" if has_lattice else "n=600..602"
        for lengths, shortcuts in [("n=1..4", ["--plain"]), (f"n=1..{LAST}", alone), (far, alone)]:
            if differs(lengths, *shortcuts):
                return "disagreed", f"seed {seed}: {question} {lengths} {options}\n{text.removeprefix(HEADER)}"

        status, found = ask(program, file, "recurrence", "--in", "n", "--of", question)
        if status != 0:
            return "has no recurrence", ""
        status, terms = ask(oracle, file, question, f"n=1..{LAST}", *alone)
        expected = [Fraction(str(term.get("exact", 0))) for term in terms]
        if status == 2 or terms_of(found[0])[: len(expected)] != expected:  # type: ignore[arg-type]
            return "disagreed", f"seed {seed}: recurrence --of {question}\n{text.removeprefix(HEADER)}"
    return "has a recurrence", ""


def compare_lengths(program: str, seeds: range, oracle: str | None = None) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for verdict, report in pool.map(partial(try_model, program, oracle or program), seeds):
            verdicts[verdict] += 1
            if report:
                print(report, flush=True)
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=len(TEMPLATES), help="how many models")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--program", default="build/statesum")
    parser.add_argument("--oracle", help="the program that solves lengths one by one, if it is another")
    args = parser.parse_args()

    verdicts = compare_lengths(args.program, range(args.first, args.first + args.count), args.oracle)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 1 if verdicts["disagreed"] else 0


if __name__ == "__main__":
    sys.exit(main())
