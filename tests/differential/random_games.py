#!/usr/bin/env python3
"""Random small games against their whole tree in CPython: one player or two, with and without `sees=`."""

from __future__ import annotations

import itertools
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from random import Random
from textwrap import indent
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent))

from program_under_test import PROGRAM
from seeded_runs import run_seeds

HEAD = """\
from random import choice, randint, random, shuffle
from statesum import EVERYTHING, decide

def roll(bonus):
    first = randint(1, 2)
    return first + bonus if decide([True, False]SIGHT) else randint(0, 3)

def game():
    a, b, score, extra, hand, free = randint(0, 1), 0, 0, 0, [], [1, 2, 3]
"""
DECK = "deck = [1, 1, 2, 3, 2, 4]\nshuffle(deck)\n"

# PICK(options) is a decision, and CARD a number from the deck if there is one.
STATEMENTS = [
    "a = randint(0, 2)",
    "b = choice([0, 1, 1])",
    "a, b = b, a",
    "b = (a + randint(0, 1)) % 3",
    "b = a if random() < 0.75 else 2 - a",
    "hand.append(CARD)",
    "hand.append(CARD)",
    "hand = hand + [CARD]",
    "hand += [a]",
    "if a:\n    hand.append(1)\nelse:\n    hand.append(1)",
    "if b:\n    hand = [2, 1]",
    "a = CARD % 2",
    "score += CARD",
    "score += a * b",
    "score += sum(hand) > 3",
    "score += hand[0] if hand else 0",
    "score += 2 * (1 in hand)",
    "extra += a + 1",
    "extra += CARD",
    "extra = 1",
    "score -= 1",
    "score += PICK([0, 1, 2]) == a",
    "score += PICK([0, 1]) == b",
    "score += PICK([1, 2]) == (hand or [0])[0]",
    "b = PICK(range(a + 1))",
    "PICK([0])",
    "if PICK(['hit', 'stand']) == 'hit':\n    hand.append(CARD)",
    "if PICK([0, 1]):\n    score += CARD - 2\nelse:\n    extra += 1",
    "if PICK([0, 1]):\n    return RESULT",
    "if free:\n    box = PICK(free)\n    free.remove(box)\n    score += box * a\n    extra += box == b + 1",
    "alias = free\nb = randint(0, 1)\nif alias and PICK([0, 1]):\n    alias.pop()\nscore += len(free) * b",
    "score += roll(a)",
]
SIGHTS = [
    *("None", "a", "b", "score", "(a, b)", "a == b", "extra", "{'a': a}", "len(hand)", "sum(hand)", "hand[-1:]"),
    *("hand", "hand", "(hand, a, b)", "(tuple(hand), a, b)", "(sorted(hand), a, b)", "set(hand)", "EVERYTHING"),
]
RESULTS = [
    "score",
    "score + (3 if extra >= 3 else 0)",
    "score - extra",
    "2 * score + extra % 2",
    "score + (sum(hand) if sum(hand) <= 5 else -1)",
    "score + extra + (extra > 2)",
    "score * (a + 1)",
]
EVERYTHING = object()
MOST_RUNS = 6000
MOST_STRATEGIES = 300


def write_model(rng: Random) -> tuple[str, str]:
    """The text, and its question."""
    kind = rng.choice(["open", "duel", "hidden", "hidden"])
    has_deck = kind == "hidden" and rng.random() < 0.5
    question = rng.choice(["mean", "mean", "prob"])
    result = rng.choice(RESULTS) + (f" >= {rng.randint(1, 4)}" if question == "prob" else "")

    def keywords() -> str:
        if kind == "duel":
            return f", player={rng.choice(['0', '1', 'a % 2'])}"
        return f", sees={rng.choice(SIGHTS[:-1] if has_deck else SIGHTS)}" if kind == "hidden" else ""

    def block(count: int) -> str:
        text = "\n".join(rng.choices(STATEMENTS, k=count)) + "\n"
        before, *parts = text.split("PICK(")
        for part in parts:
            close = part.index(")", part.index(")") + 1 if part.startswith("range") else 0)
            before += f"decide({part[:close]}{keywords()}{part[close:]}"
        return before

    body = DECK * has_deck + block(rng.randint(0, 3))
    body += f"for _ in range({rng.randint(1, 3)}):\n" + indent(block(rng.randint(1, 4)), "    ")
    body += block(rng.randint(0, 2)) + "return RESULT\n"
    body = body.replace("CARD", "(deck.pop() if deck else 0)" if has_deck else "randint(1, 2)")
    sight = {"hidden": ", sees=" + rng.choice(["first", "bonus", "None"]), "duel": ", player=1", "open": ""}[kind]
    return HEAD.replace("SIGHT", sight) + indent(body.replace("RESULT", result), "    "), question


class TooLargeError(Exception):
    pass


class Replay:
    """Runs a function once for each way in which its branches can go."""

    def __init__(self) -> None:
        self.path: list[int] = []
        self.widths: list[int] = []
        self.chance = Fraction(1)

    def branch(self, width: int) -> int:
        if len(self.widths) == len(self.path):
            self.path.append(0)
        self.widths.append(width)
        return self.path[len(self.widths) - 1]

    def weighted(self, items: Sequence[Any], weights: Sequence[Fraction | int]) -> Any:
        place = self.branch(len(items))
        self.chance *= Fraction(weights[place]) / sum(weights)
        return items[place]

    def choice(self, items: Sequence[Any]) -> Any:
        counts = Counter(items)
        return self.weighted(list(counts), list(counts.values()))

    def shuffle(self, items: list[int]) -> None:
        items[:] = self.choice(sorted(set(itertools.permutations(items))))

    def draws(self) -> dict[str, object]:
        replay = self

        class Uniform:
            def __lt__(self, bound: float) -> Any:
                return replay.weighted([True, False], [Fraction(bound), 1 - Fraction(bound)])

        return {
            "choice": self.choice,
            "randint": lambda low, high: self.choice(range(low, high + 1)),
            "random": Uniform,
            "shuffle": self.shuffle,
        }

    def runs(self, function: Callable[[], Any]) -> Iterator[tuple[Fraction, Any]]:
        """The chance and the result of each."""
        for _ in range(MOST_RUNS):
            self.widths, self.chance = [], Fraction(1)
            result = function()
            yield self.chance, result
            while self.path and self.path[-1] + 1 == self.widths[len(self.path) - 1]:
                self.path.pop()
            if not self.path:
                return
            self.path[-1] += 1
        raise TooLargeError


@dataclass(frozen=True)
class Step:
    knowledge: object  # all that the player knows at a decision
    player: int
    width: int
    pick: int


Play = tuple[Fraction, tuple[Step, ...], int]


def frozen(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return type(value).__name__, *map(frozen, value)
    if isinstance(value, (dict, set)):
        return frozenset(value.items() if isinstance(value, dict) else value)
    return value


def all_plays(text: str) -> list[Play]:
    """The chance, the steps and the outcome of every run under every way to pick."""
    replay = Replay()
    steps: list[Step] = []

    def decide(options: Sequence[object], player: int = 0, sees: object = EVERYTHING) -> object:
        options, frame = list(options), sys._getframe(1)
        past = (steps[-1].knowledge, steps[-1].pick) if steps else None
        shown = frozen([frame.f_lineno, frame.f_lasti, options, sees])
        knowledge = tuple(replay.path[: len(replay.widths)]) if sees is EVERYTHING else (past, shown)
        steps.append(Step(knowledge, player, len(options), replay.branch(len(options))))
        return options[steps[-1].pick]

    scope: dict[str, Any] = {**replay.draws(), "decide": decide, "EVERYTHING": EVERYTHING}
    exec(compile("\n\n" + text.split("\n", 2)[2], "model", "exec"), scope)

    def play() -> tuple[tuple[Step, ...], int]:
        steps.clear()
        outcome = scope["game"]()
        return tuple(steps), outcome

    return [(chance, taken, outcome) for chance, (taken, outcome) in replay.runs(play)]


def best_value(plays: list[Play], sign: int, depth: int = 0) -> Fraction:
    """With perfect recall, each set of runs that the player cannot tell apart is settled by itself."""
    total = Fraction(0)
    by_knowledge: dict[tuple[object, int], dict[int, list[Play]]] = defaultdict(lambda: defaultdict(list))
    for play in plays:
        chance, steps, outcome = play
        if len(steps) == depth:
            total += chance * outcome
        else:
            by_knowledge[steps[depth].knowledge, steps[depth].player][steps[depth].pick].append(play)
    for (_, player), by_pick in by_knowledge.items():
        values = [best_value(each, sign, depth + 1) for each in by_pick.values()]
        total += max(values) if (sign > 0) == (player == 0) else min(values)
    return total


def best_of_all_strategies(plays: list[Play], sign: int) -> Fraction | None:
    """Nothing if they are too many to try."""
    widths: list[dict[object, int]] = [{}, {}]
    for _, steps, _ in plays:
        for step in steps:
            widths[step.player][step.knowledge] = step.width
    if math.prod(width for each in widths for width in each.values()) > MOST_STRATEGIES:
        return None

    def strategies(player: int) -> Iterator[dict[object, int]]:
        for picks in itertools.product(*map(range, widths[player].values())):
            yield dict(zip(widths[player], picks, strict=True))

    def score(picks: dict[object, int]) -> Fraction:
        followed = (play for play in plays if all(picks[step.knowledge] == step.pick for step in play[1]))
        return sign * sum((chance * outcome for chance, _, outcome in followed), Fraction(0))

    return sign * max(min(score(ours | theirs) for theirs in strategies(1)) for ours in strategies(0))


def disagreement(path: Path, words: list[str], truth: Fraction) -> str | None:
    command = [str(PROGRAM), words[0], f"{path}:game", *words[1:], "--json", "--timeout", "60", "--memory", "1G"]
    answer = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout or "{}")
    if "exact" in answer and Fraction(answer["exact"]) == truth:
        return None
    if "low" in answer and Fraction(answer["low"]) <= truth <= Fraction(answer["high"]):
        return None
    return f"{' '.join(words)}: {answer}, not {truth}"


def check_seed(seed: int) -> str:
    rng = Random(seed)
    text, question = write_model(rng)
    sign = rng.choice([1, -1])
    try:
        plays = all_plays(text)
    except TooLargeError:
        return "too large"
    truth, tried = best_value(plays, sign), best_of_all_strategies(plays, sign)
    assert tried in (None, truth), seed

    asked = [question, "--maximize" if sign > 0 else "--minimize"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.py"
        path.write_text(text)
        eager = ["--without", rng.choice(["patience", "patience,turns", "patience,late-totals"])]
        for words in ([], ["--plain"], eager, ["--float", "--without", "patience"], ["--policy", "--values"]):
            if complaint := disagreement(path, asked + words, truth):
                print(f"seed {seed}: {complaint}\n{text}", flush=True)
                return "wrong"
    return "agreed" if tried is None else "agreed with every strategy"


def compare_games(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(pool.map(check_seed, seeds, chunksize=5))


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 500, compare_games, ["wrong"]))
