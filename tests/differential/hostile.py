#!/usr/bin/env python3
"""Solves hostile programs by default, with `--plain` and in CPython, and prints each disagreement, shrunk.

The program under test is $STATESUM, or build/statesum. A refusal is never wrong, but those of programs that CPython
runs without a fault are counted by their message.
"""

from __future__ import annotations

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent))

from compare import expected_answer, smaller_texts
from hostile_oracle import Meaning, NoMeaning, Table, meaning_of
from hostile_programs import Program, write_program
from lengths import compare_lengths
from program_under_test import PROGRAM, ROOT
from seeded_runs import listed, seeds_of, seeds_parser

LIMITS = ["--json", "--threads", "1", "--memory", "1G", "--timeout", "10"]

# A program's verdict is the first of these that any of its routes has.
VERDICTS = ["crashed", "wrong", "refused", "fault passed over", "fault agreed", "rightly refused", "answered"]
FAILURES = VERDICTS[:2]

# A model of `lengths.py` is solved at some hundred lengths, so a long run takes only a few.
PROGRAMS_FOR_A_LENGTH = 400


@dataclass(frozen=True)
class Result:
    verdict: str
    said: str
    family: str = ""
    report: str = ""


@dataclass
class Summary:
    verdicts: Counter[str] = field(default_factory=Counter)
    families: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    refusals: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))


def numbers(answer: dict[str, Any]) -> dict[Any, Fraction]:
    """True and 1 are the same outcome, whichever is written."""
    if "outcomes" not in answer:
        return {"value": Fraction(answer.get("exact", "0")), "is exact": Fraction("exact" in answer)}
    truths = {"False": "0", "True": "1"}
    return {
        Fraction(truths.get(entry["outcome"], entry["outcome"])): Fraction(entry["exact"])
        for entry in answer["outcomes"]
    }


def right_numbers(program: Program, meaning: Meaning) -> dict[Any, Fraction] | None:
    """None where no answer is right: a run raises, or the answer depends on the draws of the top level."""
    if meaning.fault:
        return None
    tables: list[Table] = [defaultdict(lambda: [0, 0], table) for table in meaning.tables]
    first, *others = (numbers(expected_answer(table, [program.question]) or {}) for table in tables)
    return first if all(other == first for other in others) else None


def may_pass_over(program: Program, meaning: Meaning, got: dict[Any, Fraction]) -> bool:
    """With `--outcome`, a fault that cannot affect the answer may go unreported. The other runs still count in full."""
    if not (meaning.fault and program.outcome):
        return False
    if program.question != "dist" or len(meaning.tables) != 1 or "weigh(" in program.text:
        return True
    return all(got.get(outcome, 0) >= weight for outcome, (_, weight) in meaning.tables[0].items())


def ask(program: Program, meaning: Meaning, route: list[str]) -> Result:
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(program.text)
        file.flush()
        command = [str(PROGRAM), *program.words(file.name), *route, *LIMITS]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        except subprocess.TimeoutExpired:
            return Result("crashed", "it ignored --timeout")

    wanted = right_numbers(program, meaning)
    message = done.stderr.strip().partition("\n")[0].split("error: ", 1)[-1]
    if done.returncode in (2, 3) and message and not done.stdout and "internal" not in message:
        return Result("refused" if wanted else "fault agreed" if meaning.fault else "rightly refused", message)
    if done.returncode != 0:
        return Result("crashed", f"exit {done.returncode}: {done.stderr.strip()}")
    try:
        got = numbers(json.loads(done.stdout))
    except (ValueError, KeyError):
        return Result("wrong", done.stdout)
    if got == wanted:
        return Result("answered", "")
    return Result("fault passed over" if may_pass_over(program, meaning, got) else "wrong", written(got))


def written(values: dict[Any, Fraction]) -> str:
    if "value" in values:
        return str(values["value"])
    return "{" + "; ".join(f"{outcome}: {chance}" for outcome, chance in sorted(values.items())) + "}"


def shrink(program: Program, meaning: Meaning, route: list[str], result: Result) -> tuple[Program, Meaning, Result]:
    for text in smaller_texts(program.text + "pass\n", first=0):  # It keeps the last line.
        smaller = replace(program, text=text.removesuffix("pass\n"))
        try:
            its_meaning = meaning_of(smaller)
        except (NoMeaning, SyntaxError, NameError, KeyError):
            continue
        if its_meaning.fault != meaning.fault:
            continue
        found = ask(smaller, its_meaning, route)
        if found.verdict == result.verdict and (found.verdict != "refused" or gist(found) == gist(result)):
            return shrink(smaller, its_meaning, route, found)
    return program, meaning, result


def gist(result: Result) -> str:
    return re.sub(r"\d+", "N", result.said)


def report(seed: int, program: Program, meaning: Meaning, route: list[str], result: Result) -> str:
    program, meaning, result = shrink(program, meaning, route, result)
    wanted = right_numbers(program, meaning)
    return (
        f"seed {seed} ({program.family}): statesum {shlex.join([*program.words('model.py'), *route])}\n{program.text}"
        f"{result.verdict}: {result.said}\n"
        f"CPython: {written(wanted) if wanted else meaning.fault or 'it depends on the draws of the top level'}\n"
    )


def telling_program(seed: int) -> tuple[Program, Meaning]:
    """Programs that fault or have one outcome hide most mistakes, so most of them are drawn again."""
    rng = Random(seed)
    attempt = -1
    while True:
        program = write_program(seed, attempt := attempt + 1)
        try:
            meaning = meaning_of(program)
        except NoMeaning:
            continue
        if rng.random() < (0.2 if meaning.fault else 0.4 if len(meaning.tables[0]) == 1 else 1):
            return program, meaning


@cache
def shortcuts() -> list[str]:
    """The program lists them when it is given one that it lacks."""
    command = [str(PROGRAM), "mean", str(ROOT / "examples" / "knight.py"), "--without", "unheard-of"]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    return said.split("they are ")[1].replace(",", " ").split()


def routes(seed: int, default_only: bool) -> list[list[str]]:
    if default_only:
        return [[]]
    rng = Random(f"routes {seed}")
    further = [rng.choice(shortcuts())] if rng.random() < 0.1 else ["patience"] if rng.random() < 0.3 else []
    traced = ["racing"] if rng.random() < 0.5 else []
    return [[], ["--plain"], *(["--without", name] for name in further + traced)]


def try_seed(default_only: bool, reported: list[str], seed: int) -> Result:
    program, meaning = telling_program(seed)
    results = [(ask(program, meaning, route), route) for route in routes(seed, default_only)]
    result, route = min(results, key=lambda pair: VERDICTS.index(pair[0].verdict))
    text = report(seed, program, meaning, route, result) if result.verdict in reported else ""
    return replace(result, family=program.family, report=text)


def compare_hostile(
    seeds: range, jobs: int | None = None, default_only: bool = False, reported: Iterable[str] = FAILURES
) -> Summary:
    summary = Summary()
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(partial(try_seed, default_only, list(reported)), seeds, chunksize=8)
        for seed, result in zip(seeds, results, strict=True):
            summary.verdicts[result.verdict] += 1
            summary.families[result.family][result.verdict] += 1
            if result.verdict == "refused":
                summary.refusals[gist(result)].append(seed)
            if result.report:
                print(result.report, flush=True)
    return summary


def print_summary(summary: Summary) -> None:
    for message, seeds in sorted(summary.refusals.items(), key=lambda pair: -len(pair[1])):
        print(f"{len(seeds)} refused (seeds {', '.join(map(str, seeds[:3]))}): {message}")
    for family, verdicts in sorted(summary.families.items()):
        print(f"{family}: {listed(verdicts)}")
    print(f"in all: {listed(summary.verdicts)}")


def main() -> int:
    parser = seeds_parser(__doc__, 300)
    parser.add_argument("--default-only", action="store_true", help="for a program without --plain and --without")
    parser.add_argument("--refusals", action="store_true", help="also print the refused programs that CPython runs")
    args = parser.parse_args()

    seeds = seeds_of(args)
    summary = compare_hostile(seeds, args.jobs, args.default_only, FAILURES + ["refused"] * args.refusals)
    print_summary(summary)
    failures = sum(summary.verdicts[verdict] for verdict in FAILURES)

    length_seeds = range(seeds.start // PROGRAMS_FOR_A_LENGTH, seeds.stop // PROGRAMS_FOR_A_LENGTH)
    if length_seeds and not args.default_only:
        verdicts = compare_lengths(str(PROGRAM), length_seeds)
        print(f"lengths: {listed(verdicts)}")
        failures += verdicts["disagreed"]
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
