#!/usr/bin/env python3
"""Solves random lattice models with statesum and by brute force in CPython, and prints each disagreement."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from compare import ARITHMETICS, QUESTIONS, TooLarge, brute_force, disagreement

HEADER = """\
from collections import Counter
from itertools import accumulate, groupby, pairwise
from math import prod
from statesum import DIAGONAL, KING, KNIGHT, ORTHOGONAL, TRIANGULAR, edges, grid, require, tiling, weigh


def model():
"""

# In each template, a word in braces is replaced by a random choice from the list of that name.
WORDS = {
    "offsets": ["", "KING", "KNIGHT", "DIAGONAL", "TRIANGULAR", "[(0, 1)]", "[(1, 0)]", "[(0, 2), (-1, 1)]"],
    "three": ["[(0, 0), (0, 1), (1, 1)]", "[(1, 0), (0, 0), (0, -1)]", "[(0, 0), (2, 0), (1, 1)]"],
    "k": ["0", "1", "1", "2", "3"],
    "end": ["0", "0", "-1", "1"],
    "versus": ["<", "<=", "==", "!=", "!=", ">", ">="],
    "pair": ["a + b {versus} {k}", "a {versus} b", "not (a and b)", "(a, b) != (0, 1)", "a or b", "a * b < 2"],
    "amount": ["a * b", "a - b", "a != b", "abs(a - b) / 2", "a if a > b else 1", "max(a, b)", "1", "[3, 1, 4][a]"],
    "row": ["[1, 0, 2]", "[0, 1, 1]", "[2, 1, 1]", "[1, 1]", "(1, 2, 0)"],
    "table": ["[{row}, {row}, {row}]", "[{row}] * 3", "dict(enumerate([{row}, {row}, {row}]))"],
    "lines": ["g.rows()", "g.cols()"],
    "all": ["all", "all", "not all", "any", "not any"],
    "extreme": ["max", "min"],
    "local_test": [
        "{all}({pair} for a, b in g.pairs({offsets}))",
        "{all}({pair} for a, b in g.pairs({offsets}))",
        "{all}({pair} for a, b in g.pairs({offsets}) if a != {k})",
        "{all}({table}[a][b] for a, b in g.pairs({offsets}))",
        "{all}(b in [set({row}), set([{k}]), set()][a] for a, b in g.pairs({offsets}))",
        "{all}(x + sum(near) {versus} {k} for x, near in g.neighbors({offsets}))",
        "{all}(near.count(x) != {k} or x in near for x, near in g.neighbors({offsets}))",
        "{all}(len(set(cells)) {versus} 2 for cells in g.stencil({three}))",
        "{all}(sorted(cells)[1] == {k} for cells in g.stencil({three}))",
        "{all}(sum(map(sum, block)) {versus} {k} for block in g.windows(2, 2))",
        "(0, 1, 0) not in g.stencil({three})",
        "g[{end}][{end}] != {k}",
        "g[0, 0] != g[-1, -1]",
        "sum(g.cells()) {versus} {k}",
    ],
    "test": [
        "{local_test}",
        "{local_test}",
        "{local_test}",
        "{total} {versus} {k}",
        "{total} % 2 == 0",
        "({local_test}) or ({local_test})",
        "{all}(x {versus} y for x, y in pairwise({lines}))",
        "{all}(line != line[::-1] for line in {lines})",
        "{all}(max(accumulate(line)) {versus} {k} for line in {lines})",
        "{all}(len([key for key, _ in groupby(line)]) < 3 for line in {lines})",
        "{all}(x != (r + c) % 3 for (r, c), x in g.items())",
        "g[g[0, 0] - 1][g[-1][-1] % 2] == {k}",
        "Counter(g.cells())[1] {versus} {k}",
        "g.joined({k}, {target}, {target}{and_offsets})",
        "g.clusters(1{and_offsets}) {versus} {k}",
    ],
    "local_total": [
        "sum(g.cells())",
        "sum({amount} for a, b in g.pairs({offsets}))",
        "sum({amount} for a, b in g.pairs({offsets}) if {pair})",
        "sum(x * len(near) for x, near in g.neighbors({offsets}))",
        "sum(x != b for a, b in g.pairs({offsets}) for x in {table}[a])",
    ],
    "total": [
        "{local_total}",
        "{local_total}",
        "({local_total} - 2 * {local_total})",
        "len([a for a, b in g.pairs({offsets}) if {pair}])",
        "{extreme}((a + b for a, b in g.pairs({offsets})), default=0)",
        "len(set(g.cells()))",
        "(g.clusters(0) + g.clusters(1{and_offsets}))",
        "g.cells().count({k})",
        "({local_total} if {local_test} else {k})",
        "6 // ({local_total} + {k})",
    ],
    "local_step": [
        "require({local_test})",
        "require({local_test})",
        "for a, b in g.pairs({offsets}):\n    require({pair})",
        "for a, b in g.pairs({offsets}):\n    if {pair}:\n        score += {amount}",
        "for a, b in g.pairs({offsets}):\n    score -= {amount}\n    weigh(1 + a * b)",
        "for a, b in g.pairs({offsets}):\n    ok = ok and ({pair})",
        "table = {table}\nfor a, b in g.pairs({offsets}):\n    weigh(table[a][b])",
        "for x in g.cells():\n    weigh(2 if x else 1 / 3)",
        "for x in g.cells():\n    score += 1",
        "for x in g.cells():\n    score = (score + x) % 3",
        "for a, b in g.pairs({offsets}):\n    if not ({pair}):\n        return {early}",
        "for a, b in g.pairs({offsets}):\n    if not ({pair}):\n        break\n    score += a",
        "for x in g.cells():\n    score += x\n    require(score < 4)",
        "weigh(2 ** {local_total})",
        "weigh(prod(1 + x for x in g.cells()))",
        "if not ({local_test}):\n    return {early}",
    ],
    "step": [
        "{local_step}",
        "{local_step}",
        "require({test})",
        "weigh(abs({total}))",
        "if {test}:\n    score += {total}\nelse:\n    require({test})",
        "seen = set()\nfor x in g.cells():\n    require(x <= len(seen))\n    seen.add(x)",
        "counts = [0, 0, 0]\nfor x in g.cells():\n    counts[x] += 1\nscore += counts[{k}]",
        "table = {table}\nfor a, b in g.pairs({offsets}):\n    table[a][b] += 1\nscore += table[{k}][1]",
        "mine = yours = {row}\nfor x in g.cells():\n    mine = yours if x else [*mine]\n    mine[1] += 1\n"
        "score += yours[1] + (mine is yours)",
        "items = iter({table}[g[0][0]])\nfor x in g.cells():\n    score += x * next(items, 5)",
        "items = (x for x in {table}[g[0][0]])\nfor x in items:\n    if x == g[-1][-1]:\n        break\n"
        "score += sum(items)",
        "last = None\nfor x in g.cells():\n    if x and x == last:\n        continue\n    score += 1\n    last = x",
        "score += next((i for i, x in enumerate(g.cells()) if x == {k}), 9)",
        "left = g[0][0]\nwhile left > 0:\n    left -= 1\n    score += 2",
        "assert {test}",
    ],
    "and_offsets": ["", "", ", KING", ", TRIANGULAR", ", [(0, 2), (1, -1)]"],
    "corner": ["(0, 0)", "(0, 1)", "(rows - 1, 0)", "(rows - 1, cols - 1)"],
    "target": ['"top"', '"bottom"', '"left"', '"right"', "{corner}", "{corner}"],
    "edge_test": [
        "e.is_forest()",
        "e.is_cycle()",
        "e.is_path()",
        "e.is_path({corner}, {corner})",
        "e.joined({target}, {target})",
        "{edge_total} {versus} {k}",
        "{all}(degree {versus} {k} for degree in e.degrees())",
        "not ({edge_test})",
        "({edge_test}) and ({edge_test})",
        "({edge_test}) or ({edge_test})",
    ],
    "edge_total": ["e.count()", "e.components()", "e.components()", "(e.count() - 2 * e.components())"],
    "edge_step": ["require({edge_test})", "weigh(2 ** e.components())", "score += {edge_test}"],
    "tiles": ['["##"]', '["#", "##"]', '["##/#.", "#"]', '["###", "##"]', '["#.#", "#"]', '["##./.##", "#"]'],
}
OUTCOMES = {
    "bool": ["ok and {test}", "{test}"],
    "int": ["score + {total}", "{total}"],
    "pair": ["score, {total}"],
}
EDGE_OUTCOMES = {"bool": ["{edge_test}"], "int": ["score + {edge_total}"]}
LOCAL_OUTCOMES = {"bool": ["ok and {local_test}"], "int": ["score + {local_total}"]}
EARLY = {"bool": "False", "int": "0", "pair": "0, 1"}
WRAPS = [None, None, None, "rows", "cols", "both"]


def filled(rng: Random, template: str, early: str = "") -> str:
    while "{" in template:
        before, rest = template.split("{", 1)
        word, after = rest.split("}", 1)
        template = before + (early if word == "early" else rng.choice(WORDS[word])) + after
    return template


def as_model(statements: list[str]) -> str:
    return HEADER + "".join(f"    {line}\n" for statement in statements for line in statement.splitlines())


def body(rng: Random, step: str, outcomes: dict[str, list[str]]) -> tuple[list[str], str]:
    kind = rng.choice(list(outcomes))
    steps = [filled(rng, step, EARLY[kind]) for _ in range(rng.randint(0, 2))]
    return ["score, ok = 0, True", *steps, "return " + filled(rng, rng.choice(outcomes[kind]))], kind


def small_model(rng: Random) -> tuple[str, str]:
    """The text, and the kind of its outcome."""
    options = f"wrap={rng.choice(WRAPS)!r}"
    if rng.random() < 0.15:
        options += f", where=lambda r, c: (r, c) != ({rng.randrange(2)}, 1)"

    if rng.random() < 0.15:
        options += f", rotate={rng.random() < 0.7}, reflect={rng.random() < 0.5}"
        tiling = f"t = tiling({rng.randint(0, 4)}, {rng.randint(1, 3)}, {filled(rng, '{tiles}')}, {options})"
        return as_model([tiling, rng.choice(["return t.count()", "return t.count(0)"])]), "int"

    if rng.random() < 0.25:
        sides = rng.choice([(1, 3), (2, 2), (2, 3), (3, 2)] + [(3, 3)] * ("wrap=None" in options))
        statements, kind = body(rng, "{edge_step}", EDGE_OUTCOMES)
        draw = f"e = edges(rows, cols, {rng.choice(['1 / 2', '1 / 2', '0.9', '1'])}, {options})"
        return as_model([f"rows, cols = {sides}", draw, *statements]), kind

    values = rng.choice([2, 2, 3])
    rows, cols = rng.choice([(1, 4), (2, 2), (2, 3), (3, 2)] + [(3, 3), (2, 5), (4, 2)] * (values == 2))
    weights = rng.choice([None, None, [rng.randint(1, 3) for _ in range(values)], [1, 2, 0][-values:]])
    statements, kind = body(rng, "{step}", OUTCOMES)
    return as_model(
        [f"rows, cols = {rows}, {cols}", f"g = grid(rows, cols, {values}, {weights}, {options})", *statements]
    ), kind


def try_small(program: str, seed: int) -> tuple[str, str]:
    """A verdict, and the report of a disagreement."""
    rng = Random(seed)
    text, kind = small_model(rng)
    try:
        table = brute_force(text)
    except TooLarge:
        return "too large", ""

    # These lattices are too small for the tuned sweep to be chosen, so one question insists on it.
    first, second, third = rng.choices(QUESTIONS[kind], k=3)
    tuned = f"{third} {rng.choice(ARITHMETICS)} --sweep tuned"
    for question in ("dist", first, f"{second} {rng.choice(ARITHMETICS)} --sweep general", tuned):
        if report := disagreement(program, text, table, question.split()):
            return "disagreed", f"seed {seed}: {question}\n{text.removeprefix(HEADER)}{report}\n"
    return "agreed on an answer" if table else "agreed on a fault", ""


def try_long(program: str, seed: int) -> tuple[str, str]:
    """A long grid is traced in short. Naming a cell in its middle makes statesum trace all of it instead."""
    rng = Random(seed)
    sides = rng.sample([rng.randint(1, 3), rng.randint(101, 104)], 2)
    draw = f"g = grid({sides[0]}, {sides[1]}, 2, {rng.choice([None, [1, 2]])}, wrap={rng.choice(WRAPS)!r})"
    statements, kind = body(rng, "{local_step}", LOCAL_OUTCOMES)
    question = rng.choice(QUESTIONS[kind]).split()

    def answer(extra: list[str]) -> tuple[int, str]:
        with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
            file.write(as_model([draw, *extra, *statements]))
            file.flush()
            limits = ["--threads", "1", "--timeout", "2", "--memory", "1G"]
            done = subprocess.run([program, *question, file.name, *limits], capture_output=True, text=True)
        return done.returncode, done.stdout

    short, whole = answer([]), answer([f"require(g[{sides[0] // 2}, {sides[1] // 2}] < 2)"])
    if 3 in (short[0], whole[0]):
        return "too large", ""
    if short != whole or short[0] not in (0, 2):
        text = as_model([draw, *statements]).removeprefix(HEADER)
        return "disagreed", f"seed {seed}: {' '.join(question)}\n{text}{short}\n{whole}\n"
    return "agreed on an answer" if short[0] == 0 else "agreed on a fault", ""


def compare_lattices(program: str, seeds: range, long: bool = False) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for verdict, report in pool.map(partial(try_long if long else try_small, program), seeds, chunksize=4):
            verdicts[verdict] += 1
            if report:
                print(report, flush=True)
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=300, help="how many models")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--long", action="store_true", help="compare shortened grids with whole ones instead")
    parser.add_argument("--program", default="build/statesum")
    args = parser.parse_args()

    verdicts = compare_lattices(args.program, range(args.first, args.first + args.count), args.long)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 1 if verdicts["disagreed"] else 0


if __name__ == "__main__":
    sys.exit(main())
