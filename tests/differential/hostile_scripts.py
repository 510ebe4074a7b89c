#!/usr/bin/env python3
"""Runs hostile scripts by default, with `--plain` and many times in CPython, and prints each disagreement.

A mean must be that of CPython's runs, a limit that of its runs with many more passes, and any other number must be
the same in every run. The mean of one expression is also asked for as a question, with and without `trials`.
"""

from __future__ import annotations

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

sys.path.append(str(Path(__file__).resolve().parent.parent))

from hostile_script_parts import Script, write_script
from program_under_test import PROGRAM
from seeded_runs import run_seeds

PASSES, RUNS = 100, 200
MANY_PASSES, FEW_RUNS = 2500, 12
STANDARD_ERRORS = 6
LIMITS = ["--json", "--threads", "1", "--memory", "1G", "--timeout", "0.5"]


class Disagreement(Exception):
    pass


@cache
def sampled(text: str, runs: int) -> list[tuple[float, ...]]:
    """For each line of the output, what each run prints there."""
    code = compile(text, "<script>", "exec", dont_inherit=True)
    random.seed(0)
    np.random.seed(0)
    rows: list[list[float]] = []
    for _ in range(runs):
        rows.append([])
        exec(code, {"__name__": "__main__", "print": lambda value: rows[-1].append(float(value))})
    return list(zip(*rows, strict=True))


def expect_near(value: float, error: float, samples: tuple[float, ...], bias: float, what: str) -> None:
    mean, own_error = statistics.fmean(samples), statistics.stdev(samples) / len(samples) ** 0.5
    if abs(value - mean) > STANDARD_ERRORS * (own_error + error) + bias:
        raise Disagreement(f"{what} is {value}, and {mean} ± {own_error:.2g} in CPython")


def check_estimate(script: Script, line: int, estimate: dict[str, Any]) -> str:
    value = float(estimate.get("estimate") or estimate["decimal"])
    error = float(estimate.get("standard_error", 0)) + float(estimate.get("upper_bound", 0))
    what = f"the {estimate['kind']} of {estimate['expression']}"
    samples = sampled(script.text(PASSES), RUNS)[line]
    if estimate["kind"] == "mean":
        # A step of 1 may be too rare to have been seen.
        is_seldom_off = statistics.stdev(samples) < 0.2 and all(sample.is_integer() for sample in samples)
        expect_near(value, error, samples, 10 / RUNS if is_seldom_off else 1e-9, what)
    elif abs(value - statistics.fmean(samples)) > 1e-9:
        expect_near(value, error, sampled(script.text(MANY_PASSES), FEW_RUNS)[line], 0.01 * abs(value) + 1e-9, what)
    return "simulated" if "estimate" in estimate else estimate["kind"]


def answer_of(words: list[str], text: str) -> dict[str, Any] | None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "script.py").write_text(text)
        done = subprocess.run([PROGRAM, *words, *LIMITS], cwd=folder, capture_output=True, text=True, timeout=120)
    if done.returncode not in (0, 2, 3):
        raise Disagreement(f"exit {done.returncode}: {done.stderr}")
    answer: dict[str, Any] | None = json.loads(done.stdout) if done.stdout else None
    return answer


def check_run(script: Script, options: list[str]) -> list[str]:
    text = script.text(PASSES)
    answer = answer_of(["run", "script.py", "--seed", "1", *options], text)
    if answer is None:
        return ["refused"]

    first_line = text.count("\n") - len(script.shown) - script.is_in_function + 1
    estimates = {each["line"] - first_line: each for each in answer["estimates"]}
    verdicts = [check_estimate(script, line, estimate) for line, estimate in estimates.items()]
    printed = answer["output"].splitlines()
    if len(printed) != len(script.shown):
        return [*verdicts, "refused"]

    for line, shown in enumerate(printed):
        if line in estimates or shown == "?":
            verdicts += ["refused"] * (shown == "?")
            continue
        value = float({"True": "1", "False": "0"}.get(shown, shown))
        if any(abs(sample - value) > 1e-9 for sample in sampled(text, RUNS)[line]):
            raise Disagreement(f"{script.shown[line]} is shown as the constant {shown}")
        verdicts.append("constant")
    return verdicts


def check_question(script: Script) -> list[str]:
    text = Script(script.body, [], False).text(PASSES)
    words = ["mean", "script.py:__main__", "--outcome", script.shown[0]]
    first = answer_of([*words, "--stats"], text) or {}
    if not any("one trial" in note for note in first.get("notes", [])):
        return []

    check_estimate(script, 0, {**first, "kind": "mean", "expression": "--outcome"})
    second = answer_of([*words, "--without", "trials"], text) or {}
    if "exact" in first and "exact" in second and Fraction(first["exact"]) != Fraction(second["exact"]):
        raise Disagreement(f"--outcome is {first['decimal']}, and {second['decimal']} without trials")
    return ["question"]


def try_seed(seed: int) -> list[str]:
    script = write_script(seed)
    try:
        sampled(script.text(PASSES), RUNS)
    except (ArithmeticError, LookupError, ValueError):
        return ["raises"]

    try:
        return check_run(script, []) + (check_run(script, ["--plain"]) if seed % 4 == 0 else check_question(script))
    except (Disagreement, subprocess.TimeoutExpired) as fault:
        print(f"seed {seed}: {fault}\n{script.text(PASSES)}", flush=True)
        return ["wrong"]
    finally:
        sampled.cache_clear()


def compare_scripts(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(verdict for verdicts in pool.map(try_seed, seeds) for verdict in verdicts)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 100, compare_scripts, ["wrong"]))
