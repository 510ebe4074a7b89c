#!/usr/bin/env python3
"""Random networks against brute force in CPython: repeated links, loops, lone vertices, and chances of 0 and 1."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from pathlib import Path
from random import Random
from textwrap import indent

sys.path.append(str(Path(__file__).resolve().parent.parent))

from compare import ARITHMETICS, QUESTIONS, TooLarge, brute_force, disagreement, expected_answer
from program_under_test import PROGRAM
from seeded_runs import run_seeds

HEAD = "from random import choice, randint, random\nfrom statesum import edges, require, subgraph, weigh\n"
NAMES: list[object] = [0, 1, 2, 3, "a", "top", (0, 1), 7]
CHANCES = ["", "", "", "0", "1", "1 / 3", "0.9", "1 / 4 if up else 1 / 2", "up", "die / 2"]

# Each is a number. A, B, C and D are vertices.
READINGS = [
    "e.components()",
    "e.components() == 1",
    "e.components() <= 2",
    "e.components() == die",
    "2 ** e.components()",
    "e.joined(A, B)",
    "e.joined(A, B, C)",
    "e.joined(A, B, C, D)",
    "e.joined(A, [B, C, D][die])",
    "e.joined(A, B) and not e.joined(C, D)",
    "e.is_forest()",
    "e.is_cycle()",
    "e.is_path()",
    "e.is_path(A, B)",
    "e.count()",
    "e.count() + e.components()",
    "max(e.degrees())",
    "e.degrees()[0] + 2 * e.degrees()[-1]",
    "sum(kept for (u, v), kept in e.items() if u == A or v == B)",
    "sum(e.joined(A, v) for v in (B, C, D)) - 2 * e.is_forest() + 3",
    "(up or e.joined(A, B))",
    "subgraph([(A, B), (B, C)]).joined(A, C) == e.joined(A, C)",
    "(subgraph([(A, B), (B, A)]).is_forest() if up else 3)",
    "1 // (e.components() - die)",
]
STATEMENTS = ["require({})", "weigh(1 + ({} > 0))", "if {}:\n    t += 2", "t += {}", "t += {}", "t = 2 * t + ({})"]
RESULTS = {"bool": "t % 2 == 1", "int": "t"}


def write_model(rng: Random) -> tuple[str, str]:
    """The text, and the kind of its outcome."""
    if rng.random() < 0.15:
        names: list[object] = [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2)]
        draw = f"edges(2, 3, {rng.choice(CHANCES[3:])})"
    else:
        names = rng.sample(NAMES, rng.randint(1, 6))
        links = [
            f"({rng.choice(names)!r}, {rng.choice(names)!r}, {rng.choice(CHANCES)})" for _ in range(rng.randint(0, 8))
        ]
        draw = f"subgraph([{', '.join(links)}], {rng.choice(['1 / 2', '2 / 3'])}, {names})"

    kind = rng.choice(list(RESULTS))
    lines = [f"A, B, C, D = {rng.choices(names, k=4)}", "t = 0"]
    lines += [f"up = {rng.choice(['True', 'randint(0, 1)', 'random() < 0.3'])}"]
    lines += [f"die = {rng.choice(['1', 'randint(0, 2)', 'choice([0, 2, 2])'])}", f"e = {draw}"]
    lines += [rng.choice(STATEMENTS).format(rng.choice(READINGS)) for _ in range(rng.randint(1, 3))]
    body = indent("\n".join([*lines, f"return {RESULTS[kind]}"]), "    ")
    return f"{HEAD}def model():\n{body}\n", kind


def links_are_right(text: str) -> bool:
    """Compares `marginals` with the mean of each link among the successes."""
    head, _, result = text.rpartition("return ")
    try:
        table = brute_force(f"{head}require({result.strip()})\n    return tuple(kept for _, kept in e.items())\n")
    except TooLarge:
        return True

    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(text)
        file.flush()
        done = subprocess.run([str(PROGRAM), "marginals", f"{file.name}:model", "--json"], capture_output=True)
    if not table:
        return done.returncode == 2
    found = [Fraction(link["exact"]) for link in json.loads(done.stdout)["links"]]
    wanted = expected_answer(table, ["mean"]) if found else {"parts": []}
    return wanted is not None and found == [Fraction(part["exact"]) for part in wanted["parts"]]


def try_seed(seed: int) -> str:
    rng = Random(seed)
    text, kind = write_model(rng)
    try:
        table = brute_force(text)
    except TooLarge:
        return "too large"

    questions = [question for question in QUESTIONS[kind] if "random()" not in text or "count" not in question]
    asked = ["dist", *(f"{rng.choice(questions)} {rng.choice(['', *ARITHMETICS])}" for _ in range(2))]
    for words in [*asked, f"{rng.choice(questions)} --plain"]:
        if report := disagreement(str(PROGRAM), text, table, words.split()):
            print(f"seed {seed}: {words}\n{text}{report}\n", flush=True)
            return "disagreed"

    if table and kind == "bool" and text.count("subgraph(") + text.count("edges(") == 1 and not links_are_right(text):
        print(f"seed {seed}: marginals\n{text}\n", flush=True)
        return "disagreed"
    return "agreed" if table else "agreed on a fault"


def compare_networks(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(pool.map(try_seed, seeds, chunksize=4))


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 300, compare_networks, ["disagreed"]))
