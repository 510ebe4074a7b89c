#!/usr/bin/env python3
"""Programs that put draws or cards in a list and read them later, made to break the bold guesses.

Those are only made once the states are many, which CPython could not go through, so the programs are solved
`--without patience`: by the machine, and by the tracer with its pools. Each is compared with `--plain` and CPython.
Half of them have a second source, so that any two guesses meet.
"""

from __future__ import annotations

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from textwrap import indent

from hostile import FAILURES, VERDICTS, ask, report
from hostile_oracle import NoMeaning, meaning_of
from hostile_programs import Program
from seeded_runs import run_seeds

HEAD = """import copy
import itertools
import random
from collections import Counter, namedtuple
from statesum import require, weigh
Card = namedtuple("Card", "rank suit")
class Tile:
    def __init__(self, rank):
        self.rank = rank
TILES = [Tile(k // 2) for k in range(5)]
def die():
    return max(random.randint(1, 2), random.randint(1, 2))
"""

# Each binds `a` to a list of small integers.
SOURCES = [
    "a = [random.randint(0, 2) for _ in range(5)]",
    "a = [random.randrange(7) for _ in range(3)]",
    "a = [random.randrange(7) for _ in range(4)]",
    "a = [random.randint(1, 8) for _ in range(3)]",
    "a = [die() for _ in range(4)]",
    "a = [random.choice([0, 1, True]) for _ in range(4)]",
    "a = random.choices([0, 1, 5], [1, 2, 4], k=5)",
    "a = []\nfor _ in range(7):\n    if random.random() < 0.25:\n        a.append(1)\n    else:\n        a.append(0)",
    "a = []\nfor _ in range(6):\n    x = random.randint(0, 1)\n    a.append(x)\n    weigh(1 + x)",
    "a = []\nfor _ in range(5):\n    x = random.randint(0, 2)\n    a.append(x)\nt += x",
    "a = [1]\nfor _ in range(6):\n    a.append(random.randint(0, 1) * a[-1] + random.choice([1]))",
    "a = []\nwhile len(a) < 5 and (len(a) < 3 or random.randint(0, 1)):\n    a.append(random.randint(0, 2))",
    "a = [random.randrange(7) for _ in range(2)] * 2",
    "a = random.sample(range(7), 3)",
    "a = random.sample(range(1, 8), 4)",
    "a = random.sample(range(7), 2) + random.sample(range(7), 2)",
    "a = random.sample(range(7), 2) + [random.randrange(7) for _ in range(2)]",
    "a = list(range(5))\nrandom.shuffle(a)",
    "a = [0, 1, 1, 2, 3, 4]\nrandom.shuffle(a)",
    "a = [0, 1, 2, 3]\nrandom.shuffle(a)\nt += a[0] % 2\nrandom.shuffle(a)",
    "a = [0, 1, 2, 3]\nrandom.shuffle(a)\na[0] = a[1]\nrandom.shuffle(a)",
    "a = [0, 1, 2, 3]\nrandom.shuffle(a)\nt += a[0] > a[1]\na.append(a.pop(0))\nrandom.shuffle(a)",
    "a = [r for r, s in random.sample([(r, s) for r in range(3) for s in 'xy'], 4)]",
    "a = [c.rank + (c.suit == 'x') for c in random.sample([Card(r, s) for r in range(3) for s in 'xy'], 4)]",
    "a = [int(c[0]) for c in random.sample(['0x', '1x', '1y', '2x', '2y', '3y', '4y'], 3)]",
    "h = random.sample(TILES, 4)\na = [h[k].rank for k in range(4)]\nt += h[0] is TILES[0]",
    "a = random.sample([0, 1, 2, 4, 5, 7, 8], 4)",
    "d = list(range(7))\nd = random.sample(d, 4)\na = d[:2] + d[:1] + d[2:]",
    "d = random.sample([0, 0, 1, 1, 1, 2, 3], 4)\na = d[:3]\nt += d[3] in a",
    "d = random.sample([0, 1, 1, 2, 2, 3], 5)\na = d[:3]\nt += len(set(a) - set(d[3:]))",
    "d = random.sample(range(7), 4)\na = [x // 2 for x in d]\nt += len({x % 2 for x in d})",
    "a = [random.randint(0, 8) for _ in range(3)]",
    "a = [random.randint(1, 4) for _ in range(5)]",
    "a = [random.randint(0, 3) for _ in range(3)] + [random.randint(0, 2), 1]",
    "a = [x for x in [random.randint(0, 3) for _ in range(5)] if x != 1] + [1, 2, 0]",
    "a = [random.randint(0, 1) + random.randint(0, 1 + (k == 3)) for k in range(4)]",
    "x = random.randint(0, 1)\na = [x + random.randint(0, 2) for _ in range(4)]",
    "a = [random.randint(0, 2) for _ in range(random.randint(3, 5))]",
    "a = [random.choices(range(4), [3, 0, 1, 2])[0] for _ in range(5)]",
    "a = [0] * 7\nfor _ in range(4):\n    a[random.randrange(7)] += 1",
    "a = [0] * 8\nfor _ in range(3):\n    k = random.randint(1, 7)\n    t += a[k]\n    a[k] = 1",
    "a = [0] * 7\nk = random.randrange(7)\nfor _ in range(3):\n    a[random.randrange(7)] += 1\nt += a[k]",
    "a, c = [0] * 7, [0] * 7\nfor _ in range(3):\n    k = random.randrange(7)\n    t += c[k]\n    a[k] = c[k] = 2",
    "a = [0] * 7\nh = [random.randrange(7) for _ in range(3)]\nfor k in h:\n    a[k] += 1\nt += a[h[0]]",
]

# Each adds to `t`, or changes `a`.
READERS = [
    "for i in range(1, len(a)):\n    t += a[i] == a[i - 1]",
    "for i in range(2, len(a)):\n    t += a[i] > a[i - 2]",
    "for i in range(len(a) - 1):\n    if a[i] == a[i + 1]:\n        t += i + 1\n        break",
    "for i in range(len(a)):\n    t += a[i] == a[0]",
    "for i in range(len(a)):\n    t += a[i] == i",
    "for i in range(len(a)):\n    t += a[i:i + 2] == [1, 0]",
    "for i in range(len(a)):\n    for j in range(i):\n        t += a[j] != a[i]",
    "t += any(a[i] == a[j] for i in range(len(a)) for j in range(i + 1, len(a)))",
    "t += any(a[i] in a[i + 1:] for i in range(len(a)))",
    "for x, y in zip(a, a[1:]):\n    t += x < y",
    "for i, x in enumerate(a):\n    if x % 2:\n        t += i\n        break",
    "for x in reversed(a):\n    t = 2 * t % 5 + (x > 1)",
    "for x in a:\n    t += x in (1, 2)",
    "for x in a:\n    t += {0: 3, 1: 1}.get(x, 0)",
    "for x in a:\n    t += [2, 0, 0, 1, 1, 0, 0, 2, 1][x]",
    "for x in a:\n    try:\n        t += 2 // x\n    except ZeroDivisionError:\n        t += 5",
    "t += a[0] == a[-1]",
    "t += a[1] == 2",
    "t += a[len(a) - 1] + a[len(a) - 2]",
    "t += a[a[0] % len(a)]",
    "t += 6 // (a[1] + 1) + (a[0] is True)",
    "t += sum(a)",
    "up = sum(x >= 2 for x in a)\nt += 60 * up // (1 + up + sum(1 - (x >= 2) for x in a))",
    "t += max(a) > 1",
    "t += a.count(1)",
    "t += 2 in a",
    "t += len(set(a))",
    "t += len(set(a) & {1, 2})",
    "t += len({0, 9, 'x'} | set(a))",
    "t += len(set(a[:2]) - set(a[2:]))",
    "t += set(a) >= {3, 4}",
    "t += max(Counter(a).values())",
    "t += len(str(a[:2]))",
    "t += random.choice(a) == a[0]",
    "t += random.sample(a, 1)[0] == a[1]",
    "require(a[0] != a[2])",
    "s = sorted(a)\nfor i in range(len(s) - 1):\n    t += s[i] == s[i + 1]",
    "s = sorted(a, reverse=True)\ns.sort()\nt += s[0] == s[1]",
    "s = sorted(a)\nt += (s[1] == s[0]) + 2 * (s[1] != s[2]) + (sorted(a)[0] == s[0])",
    "t += sum(sorted(a)[1:])",
    "t += sorted(a)[1] * 2 + sorted(a, reverse=True)[0]",
    "t += sum(x * k for k, x in enumerate(sorted(a)))",
    "t += sum(x * x for x in sorted(x for x in a if x))",
    "t += sum(x > y for x, y in zip(sorted(a[:2]), sorted(a[2:])))",
    "t += sorted(x % 2 for x in a)[1] + sorted(a)[2]",
    "t += sorted((x % 2, x) for x in a)[1][1]",
    "t += sorted(Counter(a).values())[-1]",
    "t += min(a) + (0 in a) + all(x < 3 for x in a)",
    "t += sum(x / 2 - 1 for x in a) * min(x % 3 for x in a) > a.count(2)",
    "require(all(x != 2 for x in a) or len(set(a)) > 2)",
    "require(all(x != 1 for x in a))",
    "weigh(2 ** sum(x == 1 for x in a))",
    "t += any(x is True or x == 3 for x in a)",
    "t += any(6 // x == 3 for x in a)",
    "best = -1\nfor x in a:\n    if x > best:\n        best = x\n        t += 1",
    "best = 0\nfor x in a:\n    if x >= best:\n        best = x\n        t += 2",
    "bar = max(a[:2])\nfor x in a[2:]:\n    if x > bar:\n        t += 1 + (x == 6)\n        break",
    "t += sum(a[i - 1] < a[i] > a[i + 1] for i in range(1, len(a) - 1))",
    "t += sum(a[i] > a[j] for j in range(len(a)) for i in range(j))",
    "t += (a[2] < a[0]) + 2 * (a[1] <= 2.5) + 4 * (a[2] > a[1]) + (3 != a[0])",
    "t += (1 <= a[0] < 5) + (not a[1]) + (a[0] is None) + (a[0] if a[0] > 6 else 0)",
    "t += min(a[1:]) < a[0] <= max(a[1], a[2], 3)",
    "t += any(x < y == z for x, y, z in itertools.permutations(a, 3))",
    "p = itertools.permutations(a, 2)\nt += any(x > y for x, y in p) + sum(1 for _ in p)",
    "p = itertools.permutations([x for x in a if x], 2)\nt += all(x >= y for x, y in p) + any(x == y for x, y in p)",
    "(x, y), *_ = itertools.permutations(a, 2)\nt += x - y",
    "a.remove(min(a))\nt += sum(a)\na.remove(max(a))\nt += min(a)\na += [1, 0]",
    "c = Counter(a).most_common(2)\nt += c[0][1] + len(c) * c[-1][1]",
    "t += Counter(a).most_common(1)[0][0]",
    "for x in sorted(set(a), reverse=True):\n    t = (2 * t + x) % 5",
    "t += sorted(sorted(a)[1:], reverse=True)[1] + max({x} for x in sorted(a)).pop()",
    "t += max({x} for x in Counter(a)).pop() + (max(x == 1 or x % 2 for x in sorted(a)) is True)",
    "t += sorted(a, key=lambda x: -x)[1] + 3 * sorted(a, key=lambda x: x // 2, reverse=True)[0]",
    "a.sort()",
    "a.reverse()",
    "a = a[1:] + a[:1]",
    "a = copy.deepcopy(a)",
    "a = [x + 1 if x < 2 else x for x in a]",
    "a = [a[i] == a[i - 1] for i in range(len(a))]",
    "a[1] = a[0]",
    "a.append(a[0])",
    "t += a.pop(0) == a[0]\na.append(1)",
]


# Each makes few draws, for another guess. It comes before the readers of `a`, or after them.
SECOND_SOURCES = [
    "x = random.randint(0, 7)\nt += (x <= 2) + (x == 5)",
    "x = random.randint(0, 7)\nt += x > 1 and x < a[1]",
    "a.append(random.randrange(8))",
    "a[2] = random.randrange(7)",
    "t += random.randint(1, 4) >= 3",
    "t += [random.randint(0, 2) for _ in range(2)].count(a[0])",
    "t += random.sample(range(7), 1)[0] > a[0]",
    "a += random.sample(range(7), 1)",
    "t += sorted(random.randint(0, 1) for _ in range(3))[1] < a[1]",
    "t += random.sample(a, 2)[1] < a[0]",
]


def write_program(rng: Random) -> Program:
    readers = rng.choices(READERS, k=rng.choice([1, 1, 2, 3]))
    if rng.random() < 0.5:
        readers.insert(rng.randint(0, len(readers)), rng.choice(SECOND_SOURCES))
    lines = ["t = 0", rng.choice(SOURCES), *readers]
    body = indent("\n".join([*lines, "return t"]), "    ")
    question = rng.choice(["dist", "dist", "mean", "variance"])
    return Program(f"{HEAD}def model():\n{body}\n", "listed", "model", question, most_runs=2500)


def try_seed(seed: int) -> str:
    rng = Random(seed)
    while True:
        program = write_program(rng)
        try:
            meaning = meaning_of(program)
            break
        except NoMeaning:
            continue

    others = rng.choice(["", "", "", ",tokens", ",tokens", ",classes", ",scans", ",orders", ",histories", ",ranks"])
    routes = [["--without", "patience,elimination" + others], ["--without", "patience,racing"], ["--plain"]]
    results = [(ask(program, meaning, route), route) for route in routes]
    result, route = min(results, key=lambda pair: VERDICTS.index(pair[0].verdict))
    if result.verdict in (*FAILURES, "refused"):
        print(report(seed, program, meaning, route, result), flush=True)
    return result.verdict


def compare_listed_draws(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(pool.map(try_seed, seeds, chunksize=4))


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 300, compare_listed_draws, FAILURES))
