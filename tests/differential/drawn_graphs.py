#!/usr/bin/env python3
"""Solves random models on random graphs by the tracer, with `--plain` and in CPython, and prints each disagreement.

Each draws a value for every vertex into some container, and reads them afterwards.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from textwrap import dedent, indent

sys.path.append(str(Path(__file__).resolve().parent.parent))

from compare import ARITHMETICS, QUESTIONS, TooLarge, brute_force, disagreement
from program_under_test import PROGRAM
from seeded_runs import run_seeds

HEAD = """from collections import Counter, defaultdict, namedtuple
from random import choice, choices, randint, random, randrange, sample, uniform
from statesum import require, weigh
Pair = namedtuple("Pair", "left right")
class Node:
    def __init__(self, value):
        self.value = value
    @property
    def is_high(self):
        return self.value > 0
    def __lt__(self, other):
        return self.value < other.value
"""

# Of the vertex `v`. `last` is the value before it. All give integers from 0 to 2.
DRAWS = [
    "randint(0, 1)",
    "randint(0, 1)",
    "choice([0, 0, 1])",
    "randrange(2 + (v % 4 == 1))",
    "choices([0, 1, 2], [1, v + 1, v == 2])[0]",
    "choices((0, 1), TABLE[last])[0]",
    "choices((0, 1), [1 + last, 2 - last])[0]",
    "(randint(0, 1) if last else 1)",
    "(choice([0, 1]) if last == 1 else choices([0, 1], [3, 1])[0])",
    "(v % 3 == 2 or randint(0, 1)) + 0",
    "choice([last, 1])",
    "choice([k for k in range(3) if k != last])",
    "int(random() < (v + 1) / 16)",
    "int(random() < (3 / 4 if last else 1 / 4))",
    "int(uniform(0, 3 / 2))",
    "choice([Node(0), Node(1)]).value",
]

# How the values are stored, and how the one of `{}` is read.
CONTAINERS = [
    ("x = []", "x.append(last)", "x[{}]"),
    ("x = [0] * N", "x[v] = last", "x[{}]"),
    ("x = {}", "x[v, 'a'] = last", "x[{}, 'a']"),
    ("x = defaultdict(list)", "x[v].append(last)", "x[{}][0]"),
    ("x = [[0, 0] for _ in range(N)]", "x[v // 2][v % 2] = last", "x[({0}) // 2][({0}) % 2]"),
    ("x = []", "x.append(Node(last))", "x[{}].value"),
    ("x = [Node(0) for _ in range(N)]", "x[v].value += last", "x[{}].value"),
    ("x = ()", "x += (Pair(v, last),)", "x[{}].right"),
]

# X(v) is a value, and XS the list of them all. Each adds to `t`, or leaves.
READERS = [
    "t += sum(X(a) != X(b) for a, b in LINKS)",
    "t += sum(X(a) * (b + 1) for a, b in LINKS) % K",
    "t += sum(X(a) - X(b) for a, b in LINKS + LINKS[:5]) >= 1",
    "t += K <= sum(XS + XS) <= 2 * K",
    "t += sum(XS + XS) > sum(X(a) + 1 for a, _ in LINKS)",
    "t += (sum(XS * 2) - K) ** 2",
    "t += sum(X(a) / 2 for a, _ in LINKS * 2) < K / 2",
    "t += any(X(a) and X(b) for a, b in LINKS)",
    "t += all(X(a) or X(b) for a, b in LINKS * 2)",
    "t += max(X(a) + X(b) * a for a, b in LINKS * 2)",
    "t += min([X(a) + b for a, b in LINKS if X(b)], default=K)",
    "require(not any(X(a) and X(b) for a, b in LINKS[:3]))",
    "require(sum(XS + XS) != 2 * K)",
    "for a, b in LINKS:\n    weigh(2 if X(a) == X(b) else 1)",
    "weigh((3 / 2) ** sum(XS))",
    "for a, b in LINKS:\n    if X(a) > X(b) == a % 2:\n        return RESULT\n    t += X(b)",
    "for a, b in LINKS:\n    if X(a):\n        continue\n    t += 1\n    if X(b):\n        break",
    "run = 0\nfor k in XS:\n    run = run + 1 if k else 0\n    if run >= K:\n        return RESULT\nt += run",
    "s = 0\nfor k in XS:\n    s += 2 * k - 1\n    require(-K <= s <= K)\nt += s",
    "i = 0\nwhile i < N and X(i):\n    i += 1\nt += i",
    "for _ in range(X(0) + X(1)):\n    t += randint(0, 1)",
    "t += X(X(0) + X(1))",
    "t += 6 // (X(0) + X(1) + K - 2)",
    "t += [1, 2, 4][sum(XS[:3])] if X(0) + X(1) < 2 else 0",
    "picked = [v for v in range(N) if X(v)]\nt += len(picked) + sum(picked) % K",
    "t += [v % 2 for v in range(N) if X(v)] == [0, 1]",
    "t += len({(v + X(v)) % N for v in range(N)})",
    "t += {v + X(v) for v in range(N)} == set(range(1, N + 1))",
    "t += len({v + X(v) for v in range(N)} & {a for a, b in LINKS if X(b)})",
    "seen = set()\nfor v in range(N):\n    seen |= {v * X(v)}\n    seen.discard(X(v))\nt += seen.issubset(range(4))",
    "c = Counter(XS)\nt += c[1] + len(c) + max(c.values())",
    "c = Counter(X(a) + X(b) for a, b in LINKS)\nt += all(n <= K for n in c.values()) + (2 in c)",
    "c = defaultdict(int)\nfor v in range(N):\n    c[X(v)] += v\nt += c[1] + len(c)",
    "c = {}\nfor v in range(N):\n    c[X(v)] = c.get(X(v), 0) + 1\nt += c.get(2, K) + sum(c.values())",
    "c = Counter(XS)\nt += list(c)[0] + c.most_common(1)[0][0]",
    "d = dict(zip(XS, range(N)))\nt += d[X(0)] + len(d)",
    "d = dict(zip(XS, range(N)))\nt += d[1] if K > 2 or 1 in d else 0",
    "loads = [0, 0, 0]\nfor v in range(N):\n    loads[X(v)] += v\nt += max(loads)",
    "text = ''.join('abc'[k] for k in XS + XS)\nt += ('abb' in text) + (text == 'ab' * N)",
    "t += ''.join(c for c, k in zip('abaab' * 9, XS + XS) if k) == 'abab'",
    "picked = [v for v in range(N) if X(v)]\nt += picked[K - 2] if len(picked) > 2 else picked[-1] if picked else 0",
    "bins = [[], [], []]\nown = [b for b, k in zip(bins, XS[:2] + [1]) if k][0]\nbins[K % 3].append(1)\nt += len(own)",
    "text = ''.join('aab'[k] for k in XS * 3)\nt += text.count('aa') + (text[K] == text[-1]) + len(text)",
    "t += {0, K}.isdisjoint(X(v) + randint(0, 1) for v in range(2))",
    "t += sum(sorted(XS)[1:]) + sorted(k % 2 for k in XS)[K % N]",
    "pool = [randint(0, 2) for _ in range(3)]\nt += len(set(pool)) + pool.count(X(0)) + max(pool)",
    "hand = sample([0, 1, 1, 2, 3], 3)\nt += sorted(hand)[1] + (2 in hand) * X(1)",
    "hand = sample(range(5), 3)\nt += (hand[0] > X(0)) + sum(hand[1:])",
    "require((X(0) + sum(2 * (k + 1) * K for k in XS)) % 2 == 0)",
    "t += max([Node(k) for k in XS]).is_high",
    "u = random()\nt += (u < (1 + X(0)) / 4) + (u > 1 / 8 if X(1) else 2 * u < 1)",
    "if X(0):\n    t += randint(0, 1)\nelif X(1):\n    t += choice([0, 1]) + choice([1, 1, 2])",
]

RESULTS = {"bool": "t % 3 == 1", "int": "t", "fraction": "t / 3", "pair": "(t, t > 2)"}


def write_model(rng: Random) -> tuple[str, str]:
    """The text, and the kind of its outcome."""
    size = rng.randint(4, 8)
    links = [tuple(rng.sample(range(size), 2)) for _ in range(rng.randint(3, 9))]
    start, store, read = rng.choice(CONTAINERS)
    kind = rng.choice(list(RESULTS))

    lines = [start, "t = last = 0", f"for v in range(N):\n    last = {rng.choice(DRAWS)}\n    {store}"]
    lines += [f"X = lambda v: {read.format('v')}", "XS = [X(v) for v in range(N)]"]
    lines += [*rng.sample(READERS, rng.choice([1, 1, 2, 3])), "return RESULT"]
    constants = f"""
        N, K, LINKS = {size}, {rng.randint(2, 4)}, {links}
        TABLE = [[1, 2], [3, 1], [0, 1]]
        def model():
    """
    body = indent("\n".join(lines).replace("RESULT", RESULTS[kind]), "    ")
    return f"{HEAD}{dedent(constants)}{body}\n", kind


def is_traced(text: str) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(text)
        file.flush()
        command = [str(PROGRAM), "dist", f"{file.name}:model", "--without", "racing", "--stats", "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode == 0 and not any("the machine" in note for note in json.loads(done.stdout)["notes"])


def try_seed(seed: int) -> str:
    rng = Random(seed)
    text, kind = write_model(rng)
    try:
        table = brute_force(text)
    except TooLarge:
        return "too large"

    is_countable = "random()" not in text and "uniform(" not in text
    questions = [question for question in QUESTIONS[kind] if is_countable or "count" not in question]
    routes = ("racing", "racing,patience")
    traced = [f"{rng.choice(questions)} {rng.choice(['', '', *ARITHMETICS])} --without {route}" for route in routes]
    for words in ["dist --without racing", *traced, f"{rng.choice(questions)} --plain"]:
        if report := disagreement(str(PROGRAM), text, table, words.split()):
            print(f"seed {seed}: {words}\n{text.removeprefix(HEAD)}{report}\n", flush=True)
            return "disagreed"
    return "agreed on a fault" if not table else "traced" if is_traced(text) else "left to the machine"


def compare_graphs(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(pool.map(try_seed, seeds, chunksize=4))


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 300, compare_graphs, ["disagreed"]))
