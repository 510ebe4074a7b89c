#!/usr/bin/env python3
"""Solves random programs with statesum and by brute force in CPython, and prints each disagreement, shrunk."""

from __future__ import annotations

import argparse
import copy
import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "conformance"))

import check
import reference
from programs import IMPORTS, Program, write_program

Table = dict[Any, list[Any]]
Answer = dict[str, Any]
TooLarge = reference.TooLarge

QUESTIONS = {
    "bool": ["prob", "total", "count", "mean", "variance"],
    "int": ["mean", "mean", "variance", "max", "min", "dist --counts"],
    "fraction": ["mean", "variance", "max"],
    "pair": ["mean", "variance", "dist --counts"],
    "mixed": ["dist", "dist --counts"],
}
ARITHMETICS = ["", "--float", "--mod 1000000007", "--mod 1001", "--mod 9223372036854775807"]


def brute_force(text: str) -> Table | None:
    """None if a run raises. Raises TooLarge if there are too many runs."""
    warnings.simplefilter("ignore", SyntaxWarning)
    model, _ = reference.load(text.encode(), "model", {}, "")
    deadline = time.process_time() + 3
    try:
        return reference.every_run(model, lambda: time.process_time() > deadline)
    except (ArithmeticError, LookupError, ValueError, TypeError, AssertionError, NameError, RuntimeError):
        return None


def expected_answer(table: Table | None, words: list[str]) -> Answer | None:
    """None where statesum must report a fault."""
    if table is None or (not table and words[0] not in ("count", "total")):
        return None
    try:
        return check.enumerated(copy.deepcopy(table), words)
    except ValueError:  # a denominator has no inverse
        return None


def agrees(got: Answer, wanted: Answer, words: list[str]) -> bool:
    if "outcomes" in wanted:
        ours, theirs = ({entry["outcome"]: entry for entry in answer["outcomes"]} for answer in (got, wanted))
        return ours.keys() == theirs.keys() and all(agrees(ours[key], theirs[key], words) for key in ours)
    if "parts" in wanted:
        return all(agrees(*pair, words) for pair in zip(got["parts"], wanted["parts"], strict=True))
    if "runs" in wanted and "runs" in got and not agrees(got["runs"], wanted["runs"], words):
        return False
    if "low" in got and "--float" in words:
        return Fraction(got["low"]) <= Fraction(wanted["exact"]) <= Fraction(got["high"])
    return all(got.get(key) == wanted.get(key) for key in ("exact", "residue"))


def disagreement(program: str, text: str, table: Table | None, words: list[str]) -> str | None:
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(text)
        file.flush()
        command = [program, words[0], f"{file.name}:model", *words[1:], "--json", "--threads", "1", "--timeout", "20"]
        done = subprocess.run(command, capture_output=True, text=True)

    wanted = expected_answer(table, words)
    if done.returncode == (0 if wanted else 2) and (not wanted or agrees(json.loads(done.stdout), wanted, words)):
        return None
    return f"exit {done.returncode}: {done.stdout.strip() or done.stderr.strip()}\nexpected: {wanted or 'a fault'}"


def questions_for(seed: int, text: str, outcome: str) -> Iterator[list[str]]:
    """The whole distribution, and then questions that let the compiler forget more."""
    rng = Random(seed)
    body = text.removeprefix(IMPORTS)
    countable = "random()" not in body and "uniform(" not in body
    questions = [question for question in QUESTIONS[outcome] if countable or "count" not in question]
    yield ["dist"]
    yield rng.choice(questions).split()
    yield f"{rng.choice(questions)} {rng.choice(ARITHMETICS[1:])}".split()


def smaller_texts(text: str, first: int = IMPORTS.count("\n")) -> Iterator[str]:
    """The text without one statement, or with a block in place of the statement that heads it."""
    lines = text.splitlines(keepends=True)
    depths = [len(line) - len(line.lstrip()) for line in lines]
    for start in reversed(range(first, len(lines) - 1)):
        end = next((i for i in range(start + 1, len(lines)) if depths[i] <= depths[start]), len(lines))
        yield "".join(lines[:start] + lines[end:])
        if end > start + 1 and depths[start] > 0:
            yield "".join(lines[:start] + [line[4:] for line in lines[start + 1 : end]] + lines[end:])


def shrink(program: str, text: str, words: list[str], report: str) -> tuple[str, str]:
    def kind(report: str) -> tuple[str, bool]:
        return report.partition(":")[0], report.endswith("a fault")

    for smaller in smaller_texts(text):
        try:
            compile(smaller, "<model>", "exec")
            found = disagreement(program, smaller, brute_force(smaller), words)
        except (SyntaxError, KeyError, NameError, TooLarge):
            continue
        if found and kind(found) == kind(report):
            return shrink(program, smaller, words, found)
    return text, report


def telling_program(seed: int) -> tuple[Program, Table | None]:
    """A program with a single outcome hides most mistakes, so it is drawn again, up to a few times."""
    attempts = 4
    for attempt in range(attempts):
        written = write_program(seed * attempts + attempt)
        table = brute_force(written.text)
        if table is None or len(table) != 1:
            break
    return written, table


def try_seed(program: str, seed: int) -> tuple[str, str]:
    """A verdict, and the report of a disagreement."""
    try:
        written, table = telling_program(seed)
    except TooLarge:
        return "too large", ""

    for words in questions_for(seed, written.text, written.outcome):
        if report := disagreement(program, written.text, table, words):
            text, report = shrink(program, written.text, words, report)
            return "disagreed", f"seed {seed}: {' '.join(words)}\n{text.removeprefix(IMPORTS).strip()}\n{report}\n"
    return "agreed on an answer" if table else "agreed on a fault", ""


def compare(program: str, seeds: range, jobs: int | None = None) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    with ProcessPoolExecutor(jobs) as pool:
        for verdict, report in pool.map(partial(try_seed, program), seeds, chunksize=8):
            verdicts[verdict] += 1
            if report:
                print(report, flush=True)
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=300, help="how many programs")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--program", default="build/statesum")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()

    verdicts = compare(args.program, range(args.first, args.first + args.count), args.jobs)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 1 if verdicts["disagreed"] else 0


if __name__ == "__main__":
    sys.exit(main())
