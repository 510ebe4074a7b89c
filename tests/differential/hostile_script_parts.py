"""Scripts whose loops are trials, or lie just on the wrong side of that.

A part has what it needs before the loop, what it does in a pass, and the expressions that are printed afterwards. A
pass has drawn `x` and `y`, the loop's variable is `i`, and it has `N` passes.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from textwrap import indent

HEADER = """\
import math
import random
import statistics
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

import numpy as np
"""


@dataclass(frozen=True)
class Part:
    before: str
    during: str
    shown: list[str]


def part(before: str, during: str, *shown: str) -> Part:
    return Part(before, during, list(shown))


TRIALS = [
    part("hits = 0", "hits += x > y", "hits", "hits / N", "hits > N / 3", "abs(hits - N / 3)", "(hits / N) ** 2"),
    part("a = b = 0", "if x > 1:\n    a += 1\n    b += y", "b / a", "a - b", "a * b", "round(b / a, 2)", "b // 7"),
    part("walk = 0", "walk += 1 if x % 2 else -1", "abs(walk)", "walk * walk / N", "abs(walk) / N", "max(walk, 0)"),
    part("down = 50", "down -= x", "down / N", "math.sqrt(-down / N + 1)", "down % 3", "int(down / N)"),
    part("xs = []", "xs.append(x * y)", "sum(xs) / len(xs)", "max(xs)", "xs[0]", "xs.count(2)", "len(set(xs))"),
    part("ys = []", "ys += [x, y]", "len(ys)", "sum(ys)", "ys[1]", "sum(a * b for a, b in zip(ys, ys[1:]))"),
    part("zs = []", "if x > y:\n    zs.append(x)", "len(zs)", "sum(zs) / len(zs)", "statistics.pvariance(zs)"),
    part("ws = []", "ws.append(x)", "sum(w * k for k, w in enumerate(ws))", "sum(a == b for a, b in zip(ws, ws))"),
    part("vs = []", "vs.append(y)", "sum(a == b for a, b in zip(vs, sorted(vs)))", "sum(vs[:50])", "vs[-1] * vs[0]"),
    part("us = []", "us.append(x)", "sum(us[k] == us[k - 1] for k in range(N))", "sum(us[k] for k in range(N))"),
    part("ts = []", "ts.append(x)", "sum(t > sum(ts) / N for t in ts)", "ts[3] - ts[3]", "ts[3] == ts[4]"),
    part("rows = []", "rows.append((x, [y]))", "sum(r[0] * r[1][0] for r in rows)", "max(r[0] for r in rows)"),
    part("p, q = [], []", "p.append(x)\nq.append(x + y)", "sum(a * b for a, b in zip(p, q)) / N", "np.std(q)"),
    part("arr = np.zeros(N)", "arr[i] = x", "arr.mean()", "(arr > 1).sum()", "np.cumsum(arr)[9]", "np.var(arr)"),
    part("slots = [0] * 6", "slots[x] += y", "slots[1]", "max(slots)", "sum(slots)", "slots[1] / sum(slots)"),
    part("cells = np.zeros(6, dtype=int)", "cells[y] += 1", "cells[2] / N", "cells.max()", "cells.sum()"),
    part("c = Counter()", "c[x + y] += 1", "c[3]", "len(c)", "max(c)", "sum(c.values())", "max(c.values())", "9 in c"),
    part("d = {}", "d[x] = d.get(x, 0) + y", "d[1] / N", "len(d)", "sum(k * v for k, v in d.items())", "list(d)[0]"),
    part("dd = defaultdict(int)", "dd[x * y] += x", "dd[2]", "min(dd)", "sum(1 for k in dd if k > 3)"),
    part("rare = {}", "rare[random.randrange(150)] = 1", "len(rare)", "7 in rare", "sum(rare.values())"),
    part("few = Counter()", "few[random.randrange(90)] += 1", "len(few)", "sum(few)", "len([k for k in few if k < 9])"),
    part("last = 0", "last = x", "last", "last * last"),
    part("class T:\n    n = 0\nt = T()", "t.n += x", "t.n / N", "T.n"),
    part(
        "@dataclass\nclass S:\n    won: int = 0\n    all: int = 0\ns = S()",
        "s.all += 1\ns.won += y > 1",
        "s.won / s.all",
    ),
    part("box = [0]\ndef bump(k):\n    box[0] += k", "bump(x)", "box[0] / N"),
    part("deck = [1, 2, 3, 4]\ntop = 0", "random.shuffle(deck)\ntop += deck[0]", "top / N", "deck[0]"),
    part("waits = 0", "while random.random() < 0.5:\n    waits += 1", "waits / N", "waits % 2"),
    part("caught = 0", "try:\n    caught += 6 // (x - 1)\nexcept ZeroDivisionError:\n    caught -= 1", "caught"),
]

NOT_TRIALS = [
    part("prev = same = 0", "same += x == prev\nprev = x", "same / N"),
    part("before = None\nstarts = 0", "starts += x * (before is None)\nbefore = y", "starts"),
    part("kind = 'a'\ntexts = 0", "texts += x * isinstance(kind, str)\nkind = y", "texts"),
    part("run = runs = 0", "run = run + 1 if x > 1 else 0\nruns += run == 3", "runs"),
    part("capped = 0", "if capped < 20:\n    capped += x", "capped"),
    part("seldom = 0", "seldom += x\nif x == y == 1 and random.random() < 0.1:\n    seldom = 0", "seldom"),
    part("bank = 5", "bank += 1 if x % 2 else -1\nif bank < 0:\n    bank = 0", "bank"),
    part("lead = ahead = 0", "lead += x - y\nahead += lead > 0", "ahead / N", "lead"),
    part("early = 0", "early += x * (i < 30)", "early"),
    part("odd = 0", "if i % 2:\n    odd += x", "odd / N"),
    part("weighted = 0", "weighted += x * i", "weighted"),
    part("best = 0", "best = max(best, random.randrange(300))", "best"),
    part("urn = [0, 0, 1]\nones = 0", "k = random.randrange(3)\nones += urn[k]\nurn[k] = 1", "ones"),
    part("line = [1, 2, 3]\nfirst = 0", "first += line[0]\nif x == y == 1:\n    random.shuffle(line)", "first"),
    part("pack = [1, 2, 9]\nheads = 0", "heads += pack[0]\nrandom.shuffle(pack)", "heads"),
    part("pile = [1, 2, 9]\ncut = 0", "random.shuffle(pile)\ncut += pile[0]\npile[0] = 1", "cut"),
    part("seen = set()\nnew = 0", "v = random.randrange(5)\nnew += v not in seen\nseen.add(v)", "new"),
    part("met = {}\nfresh = 0", "if x not in met:\n    met[x] = 0\n    fresh += 1\nmet[x] += 1", "fresh", "met[1]"),
    part("once = {}", "if y in once:\n    once[y] += 1\nelse:\n    once[y] = 0", "once[1]"),
    part("hist = []\nrises = 0", "rises += bool(hist) and x > hist[-1]\nhist.append(x)", "rises"),
    part("kept = []", "if len(kept) < 10:\n    kept.append(x)", "sum(kept)"),
    part("buffer = [0]\nbuffers = []", "buffer[0] = x\nbuffers.append(buffer)",
         "sum(b[0] == buffers[0][0] for b in buffers)"),
    part("window = deque([0, 0], maxlen=2)\nw2 = 0", "window.append(x)\nw2 += window[0] == window[1]", "w2"),
    part("u = v2 = 0", "u, v2 = v2 + x, u", "u", "v2"),
    part("one = other = [0]", "one[0] += x\nother[0] += y", "one[0]"),
    part("copied = total = 0", "total += x\nif y == 1:\n    copied = total", "copied"),
    part("flag = False\nafter = 0", "after += flag\nflag = flag or (x == y == 1 and random.random() < 0.2)", "after"),
    part("turns = iter(range(10**6))\ntaken = 0", "taken += x * (next(turns) < 40)", "taken"),
    part("def stream():\n    while True:\n        k = random.randint(0, 1)\n        yield k\n        yield k\n"
         "bits = stream()\nset_bits = 0", "set_bits += next(bits)", "set_bits", "set_bits % 2"),
    part("def memo(k, known=[]):\n    if not known:\n        known.append(k)\n    return known[0]\nm = 0",
         "m += memo(x)", "m * m"),
    part("bias = random.choice([0.1, 0.9])\nbiased = 0", "biased += random.random() < bias",
         "biased / N", "biased > N / 2"),
    part("grown = 1", "grown *= 1 if x > 1 else -1", "grown"),
    part("text = ''", "text += 'ab'[x % 2]", "text.count('ab')", "len(text)"),
    part("ended = 0", "ended += 1\nif x == y == 1 and random.random() < 0.1:\n    break", "ended"),
    part("skipped = 0", "if x == 1:\n    continue\nskipped += y", "skipped / N"),
]  # fmt: skip

DRAWS = [
    "x = random.randint(1, 3)\ny = random.randint(1, 2)",
    "x, y = random.sample([1, 2, 3, 4], 2)",
    "x = random.choice([1, 2, 2, 5])\ny = 1 + (random.random() < 0.3)",
    "x, y = (int(face) for face in np.random.randint(1, 4, size=2))",
]

# Each takes the body of a pass. None of them may see `continue` before its own step.
LOOPS = [
    "for i in range(N):\n{}",
    "i = -1\nwhile i < N - 1:\n    i += 1\n{}",
    "for i, _ in enumerate(range(N)):\n{}",
    "for i in reversed(range(N)):\n{}",
    "i = -1\nwhile i < N - 1:\n    if random.random() < 0.25:\n        continue\n    i += 1\n{}",
]


@dataclass(frozen=True)
class Script:
    body: str
    shown: list[str]
    is_in_function: bool

    def text(self, passes: int) -> str:
        """Each line of the output has one expression."""
        code = self.body + "".join(f"print({expression})\n" for expression in self.shown)
        return f"{HEADER}\nN = {passes}\n" + (
            f"def main():\n{indent(code, '    ')}main()\n" if self.is_in_function else code
        )


def write_script(seed: int) -> Script:
    rng = Random(seed)
    parts = rng.sample(TRIALS, rng.randint(1, 2)) + rng.sample(NOT_TRIALS, rng.choice([0, 0, 1]))
    rng.shuffle(parts)
    a_pass = "\n".join([rng.choice(DRAWS), *(each.during for each in parts)])
    loop = rng.choice(LOOPS[:1] * 3 + LOOPS).format(indent(a_pass, "    "))
    expressions = [expression for each in parts for expression in each.shown]
    body = "".join(f"{each.before}\n" for each in parts) + loop + "\n"
    return Script(body, rng.sample(expressions, min(len(expressions), 4)), rng.random() < 0.3)
