#!/usr/bin/env python3
"""Records the route and the states of each case in costs.tsv, so that a lost optimization fails its test."""

import csv
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import check

CASES = Path(__file__).parent / "cases"
RECORD = Path(__file__).parent / "costs.tsv"

# The others take too long for every run of the tests.
FOLDERS = sorted(folder for folder in CASES.iterdir() if folder.name != "records")


class Cost(NamedTuple):
    route: str
    states: int

    def is_within(self, recorded: "Cost") -> bool:
        return self.route == recorded.route and self.states <= recorded.states * 1.1 + 2


def run_case(program: str, path: Path, asked: str, wanted: str) -> Cost | None:
    """Checks the answer. A range of answers has all their routes, and the most states of any."""
    words = shlex.split(asked)
    is_summed = words[0] not in ("run", "explain", "sample", "recurrence", "growth") and "--simulate" not in words
    answers: list[check.Answer] = []
    check.check_program(program, path, words + ["--stats"] * is_summed, wanted, 120, answers.append)

    notes = (note for answer in answers for note in answer.get("notes", []))
    found = [match for note in notes if (match := re.fullmatch(r"route: (.*); states: (\d+)", note))]
    if not found:
        return None
    return Cost("; ".join(sorted({match[1] for match in found})), max(int(match[2]) for match in found))


def run_as_recorded(program: str, path: Path, asked: str, wanted: str, recorded: Cost | None) -> Cost | None:
    """The machine and the tracer race by the clock, so the one on record is let win if the other has."""
    cost = run_case(program, path, asked, wanted)
    if cost is None or recorded is None or cost.route == recorded.route or "--without" in asked:
        return cost
    rival = "elimination" if recorded.route.startswith(("the machine", "a table")) else "racing"
    return run_case(program, path, f"{asked} --without {rival}", wanted)


def steady_cost(program: str, path: Path, asked: str, wanted: str) -> Cost | None:
    """Where each of them has won a part of a range, the tracer is put on record."""
    cost = run_case(program, path, asked, wanted)
    is_shared = cost is not None and cost.route.startswith("elimination;")
    return run_case(program, path, f"{asked} --without racing", wanted) if is_shared else cost


def name_of(path: Path, asked: str) -> tuple[str, str]:
    return path.relative_to(CASES).as_posix(), asked


def recorded() -> dict[tuple[str, str], Cost]:
    with RECORD.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, dialect="excel-tab")
        return {(path, asked): Cost(route, int(states)) for path, asked, route, states in rows}


def record(program: str) -> None:
    costs = {
        name_of(path, asked): steady_cost(program, path, asked, wanted)
        for path, _, asked, wanted in check.cases(FOLDERS)
    }
    with RECORD.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, dialect="excel-tab", lineterminator="\n")
        rows.writerows((*name, *cost) for name, cost in costs.items() if cost)


if __name__ == "__main__":
    record(str(Path(sys.argv[1] if sys.argv[1:] else "build/statesum").resolve()))
