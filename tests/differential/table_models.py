#!/usr/bin/env python3
"""Programs made to break the tables, and the other shortcuts for contest sizes: residues, digits, far loops, memos.

Those wait for sizes that CPython could not go through, so the programs are solved `--without patience`. Each is
compared with `--plain` and CPython, and its answers modulo a prime and in floats with the exact one.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from fractions import Fraction
from random import Random
from textwrap import indent
from typing import Any

from hostile import FAILURES, LIMITS, VERDICTS, ask, report, right_numbers
from hostile_oracle import NoMeaning, meaning_of
from hostile_programs import Program
from program_under_test import PROGRAM
from seeded_runs import run_seeds

HEAD = """from copy import deepcopy
from functools import cache, lru_cache
from random import choice, choices, randint, random, randrange
from statesum import require, weigh
TABLE = [3, 0, 2, 5, 1, 1, 4]
class Box:
    def __init__(self):
        self.v = 0
def clamp(v):
    return -2 if v < -2 else 9 if v > 9 else v
"""

# `x` is the likely coordinate, `t` another total, and `k` the pass.
STEPS = [
    "x += randint(1, 4)",
    "x += randint(0, 3)",
    "x -= randint(0, 4)",
    "x += 3 * randint(-1, 2)",
    "x -= 2 * randrange(4)",
    "x += randrange(1, 12, 3)",
    "x += choice([1, 2, 5])",
    "x += k * randrange(2)",
    "x += choices([0, 1, 4], [1, 2, 3])[0]",
    "x += random() < 0.25",
    "x = randint(0, 4)",
    "x = randint(min(x, 3), 4)",
    "x = randint(x - 1, x + 2)",
    "x = randrange(abs(x) % 4 + 1)",
    "x = randint(-abs(x) // 3, 1)",
    "x = 2 * x + randrange(2)",
    "x = 5 - x + randrange(3)",
    "x = (3 * x + randrange(3)) % 7",
    "x = (x + randint(1, 4)) % 5",
    "x = (x + randrange(4)) // 2",
    "x = clamp(x + randint(-2, 2))",
    "x = max(x, randint(0, 4))",
    "x += randrange(4) >= x",
    "x += randrange(abs(x) + 2) < 2 if abs(x) < 4 else 1",
    "x += TABLE[randrange(4)]",
    "x += randint(0, TABLE[x % 7] // 2 + 1)",
    "x += randint(1, 3) / 2",
    "t += b.v == x\nb.v = x >> randint(1, 2)\nx += randint(0, 2)",
    "h = x >> 1\ny = randrange(2)\nt += (x >> 2 & 1) + 2 * (h & 1) + y",
    "x ^= 1 << randrange(3)",
    "x |= 1 << randrange(3)",
    "y = randint(0, 3)\nt += y\nx += y",
    "y = randint(0, 3)\nt -= y\nx += 2 * y",
    "y = randint(0, 4)\nif abs(y - x) < 2:\n    t += 1\nx = y",
    "y = randint(0, 4)\nif 2 * y > x:\n    x += y",
    "y = randint(0, 4)\nif y == x:\n    continue\nx += 1",
    "if randrange(2):\n    x += k + 1\nelse:\n    t += k + 1",
    "if randrange(2):\n    x += randint(1, 3)",
    "b.v += randint(0, 3)",
    "a.append(randint(0, 3))",
    "c[randrange(2)] += randint(1, 2)",
]
TESTS = [
    "if x > 6:\n    return {result}",
    "if x == 4:\n    x = 0",
    "if 2 <= x < 5:\n    t += 2",
    "if x % 2:\n    t += 1",
    "if x % 3 == 1:\n    x += 2",
    "if x in (1, 4):\n    t -= 1",
    "if x + t > 7:\n    break",
    "if x > t + 2:\n    break",
    "if x / 2 < 1.75:\n    t += 1",
    "if not x:\n    x = True",
    "if x >> 1 & 1:\n    t += 1",
    "x &= ~2",
    "t += x",
    "t += divmod(x, 3)[1]",
    "t, x = x, t",
    "t = -t",
    "require(x != 3)",
    "weigh(2 if x > 2 else 1)",
    "weigh(abs(x) + 1)",
    "t += 6 // (x - 5)",
    "try:\n    t += TABLE[x]\nexcept IndexError:\n    t += 1",
    "t += x is True",
    "if b.v > 3:\n    b.v -= x",
    "if a and a[-1] < x:\n    t += 1",
]
RESULTS = [
    "x",
    "t",
    "x + t",
    "2 * x - t",
    "x * t",
    "x / 2",
    "x == 5",
    "x >= 4",
    "x == t",
    "x > t",
    "2 * x - t < 3",
    "x % 3",
    "x % 4 == t % 2",
    "(x + t) % 3 == 0",
    "x % 2 + x % 3 + x",
    "sum(a) == x",
    "sum(a) % 3 == 1",
    "all(p != q for p, q in zip(a, a[1:]))",
    "sum(abs(a[i] - a[i + 1]) > 1 for i in range(len(a) - 1))",
    "b.v > x",
    "b.v % 4",
    "c[0] > c[1]",
]

SETS = ["s = set()", "s = {0}", "s = {'a', (1, 2)}"]
SET_STEPS = [
    "if j in s:\n    t += 1\ns.add(j)",
    "if j in s:\n    return {result}\ns.add(j)",
    "if j not in s:\n    s.add(j)\nelse:\n    s.remove(j)",
    "s.discard(j - 1)\ns.add(j)",
    "s.remove(j) if k == 3 else s.add(j)",
    "s.add(j == 1 or j)",
    "s |= {{j}}\nt += len(s)",
    "s.add(j)\nt += sum(1 for m in s if m == 1)",
    "u = s\nu.add(j)\nt += bool(s) + (True in s)",
    "s.add(j)\nif len(s) == 3:\n    break",
]
FLAGS = ["s = [False] * 4", "s = [0] * 4", "s = [1, 0, 0, 0]"]
FLAG_STEPS = [
    "if s[j]:\n    t += 1\ns[j] = True",
    "if s[j]:\n    return {result}\ns[j] = 1",
    "s[j] = not s[j - 1]",
    "s[j] = 1 - s[j]",
    "s[j] += 1",
    "s[j] = True\nif all(s):\n    break",
    "s[j] = 1\nt += sum(s) + any(s) + (s[0] is True)",
    "s[j] = 1\nt += s[j + 1]",
    "s[j] = True\nt += s.count(True) + (s == [1, 1, 0, 0])",
]
MASK_STEPS = [
    "if s >> j & 1:\n    t += 1\ns |= 1 << j",
    "if s & (1 << j):\n    return {result}\ns += 1 << j",
    "s ^= 1 << j\nt += s.bit_count()",
    "s = s & ~(1 << j) | 1 << (j + 1) % 4",
    "s += 1 << j\nt += s & 4",
    "s |= 1 << j\nif s == 7:\n    break",
    "s |= 1 << j\nt += (s >> 1) % 2 + (s - 1 & s > 0)",
]

NUMBERS = ["randint(0, 120)", "randint(7, 1234)", "randrange(90, 211)", "randint(-30, 40)", "randrange(1000)"]
DIGIT_READERS = [
    "t += sum(int(d) for d in str(abs(x))) % 3",
    "t += sum(d == '1' for d in str(x))",
    "t += '1' in str(x)",
    "t += '10' not in str(x)",
    "t += '' in str(x)",
    "t += '11' in bin(x)",
    "t += str(x).count('2')",
    "t += bin(x).count('0')",
    "t += bin(x)[2:].count('1')",
    "t += len(str(x))",
    "t += len(set(str(x)))",
    "s = str(x)\nt += all(s[i] != s[i + 1] for i in range(len(s) - 1))",
    "s = str(x)\nt += sum(p < q for p, q in zip(s, s[1:]))",
    "s = str(x)\nt += s[0] == s[-1]",
    "s = str(x)\nt += s[-1] == s[0]",
    "s = str(x)\nt += s[1] == '0'",
    "s = str(x)\nt += s == s[::-1]",
    "s = str(x)[1:-1]\nt += bool(s) + len(s[5:2])",
    "t += sum(i for i, d in enumerate(list(str(x))) if d > '4')",
    "while x > 0:\n    t += x % 10\n    x //= 10",
    "x = abs(x)\nwhile x:\n    x, d = divmod(x, 3)\n    t += d == 1",
    "y = x\nwhile y >= 4:\n    t += y & 1\n    y >>= 1\nt += y",
    "t += x % 7 == 0",
    "t += x % 4 + x % 6",
    "t += (x // 10) % 10 == x % 10",
    "t += str(x // 10).count('1')",
    "t += (x < 50) + (x != 100) + (20.5 >= x)",
    "t += isinstance(x, int) + isinstance(str(x), str) + (x is None)",
    "t += x",
    "t += deepcopy([x])[0] % 10 == x % 10",
    "t += x % 2 + x.bit_count() + x.numerator % 3",
]

GOAL_LOOPS = [
    "while x < n:\n{steps}",
    "while x <= n:\n{steps}",
    "while n > x:\n{steps}",
    "while x < n - 1 and t < 3:\n{steps}",
    "while True:\n{steps}\n    if x >= n:\n        break",
    "while True:\n{steps}\n    if x > n:\n        return {result}\n    t += 1",
    "x = n\nwhile x > 0:\n    x -= randint(1, 3)\n    t += 1",
    "x = n\nwhile x >= 1:\n    x -= choice([2, 3])\n    x += t == 1\n    t += 1",
    "for _ in range(2):\n    while x < n:\n        x += choice([2, 3])\n    n += 2",
]
GOAL_STEPS = [
    "x += randint(1, 3)",
    "x += choice([2, 5])\nt += 1",
    "x += choice([2, 3, 2000])",
    "x += choice([1.5, 3])",
    "x += 3\nx -= randrange(2)",
    "if randrange(2):\n    x += 2\n    continue\nx += 3",
    "x += 2\nif randrange(3) == 0:\n    break",
    "x += 2\nif randrange(3) == 0:\n    return t",
    "x += choice([2, 3])\nt += x",
    "x += choice([2, 3])\nn -= t == 0\nt += 1",
    "try:\n    x += 4 // randrange(3)\nexcept ZeroDivisionError:\n    x += 3",
    "x = choice([2, 3]) + x",
]

DECORATORS = ["", "", "@cache\n", "@cache\n", "@lru_cache(None)\n", "@lru_cache(2)\n"]
RECURSIONS = [
    "def f(n):\n    return a[0] if n < 2 else f(n - 1) + f(n - 2) % 3",
    "def f(n, m=1):\n    return m if n < 2 else f(n - 1, m) + f(n - 2, True) % 3",
    "def f(n):\n    a[1] += 1\n    return n if n < 2 else (f(n - 1) + f(n - 2) + a[1]) % 5",
    "def f(n):\n    return [n] if n < 2 else [f(n - 1)[0] + f(n - 2).pop()]",
    "def f(n):\n    return n is True if n < 2 else f(n - 1) + f(n == 3) + f(1)",
    "def f(n):\n    if n == x:\n        raise ValueError\n    try:\n        return n > 1 and f(n - 1) + f(n - 2)\n"
    "    except ValueError:\n        return n",
    "def f(n):\n    u = [n]\n    def g(i):\n        return u[0] if i < 2 else g(i - 1) + g(i - 2)\n    v = g(3)\n"
    "    u[0] += 1\n    return (v + g(3) + (n > 4 and f(n - 1))) % 7",
    "def g(u, n):\n    return u[0] if n < 2 else g(u, n - 1) + g([u[0] + n % 2], n - 2)\ndef f(n):\n    return g(a, n)",
    "def g(u, n):\n    u[1] += n < 2\n    return n > 1 and g(u, n - 1) + g(u, n - 2)\ndef f(n):\n    return g(a, n)",
    "def g(u, n):\n    return u.append(0) or len(u) if n < 2 else g(u, n - 1) + g(u, n - 2)\nf = lambda n: g([], n)",
]
CALLS = ["t += len(str(f(6)))", "t += str(f(x + 3)) > '4'", "a[0] += randint(0, 1)", "x = randint(0, 2)", "f(True)"]


def block(lines: list[str], result: str) -> str:
    return indent("\n".join(lines), "    ").format(result=result)


def write_totals(rng: Random) -> str:
    result = rng.choice(RESULTS)
    lines = rng.choices(STEPS, k=rng.choice([1, 1, 2])) + rng.choices(TESTS, k=rng.choice([0, 1, 1, 2]))
    rng.shuffle(lines)
    loop = rng.choice(["for k in range(3):", "for k in range(4):", "for k in (2, 1, 3):", "while k < 4 and x < 5:"])
    step = ["k += 1"] if loop.startswith("while") else []
    return f"k, a, b, c = 0, [], Box(), [0, 0]\n{loop}\n{block(step + lines, result)}\nreturn {result}"


def write_sets(rng: Random) -> str:
    start, steps, size = rng.choice(
        [(SETS, SET_STEPS, "len(s)"), (FLAGS, FLAG_STEPS, "sum(s)"), (["s = 0"], MASK_STEPS, "s")]
    )
    result = rng.choice([size, "t", f"t + {size}", f"{size} == 3"])
    lines = ["j = choice([0, 1, 2, 3])", *rng.choices(steps, k=rng.choice([1, 1, 2]))]
    return f"{rng.choice(start)}\nfor k in range(5):\n{block(lines, result)}\nreturn {result}"


def write_digits(rng: Random) -> str:
    return "\n".join([f"x = {rng.choice(NUMBERS)}", *rng.choices(DIGIT_READERS, k=rng.choice([1, 1, 2])), "return t"])


def write_goal_loop(rng: Random) -> str:
    result = rng.choice(["x", "t", "x == n", "x - n + t"])
    loop = rng.choice(GOAL_LOOPS).format(steps=block([rng.choice(GOAL_STEPS)], result), result=result)
    return f"n, x = {rng.randint(0, 9)}, {rng.choice(['0', '0', '1', 'randint(0, 2)'])}\n{loop}\nreturn {result}"


def write_recursion(rng: Random) -> str:
    calls = rng.choices(CALLS, k=rng.randint(2, 5))
    return "\n".join(
        ["a = [1, 0]", rng.choice(DECORATORS) + rng.choice(RECURSIONS), *calls, CALLS[1], "return t + a[1]"]
    )


WRITERS = [write_totals] * 5 + [write_sets] * 2 + [write_digits] * 2 + [write_goal_loop, write_recursion]


def write_program(rng: Random) -> Program:
    writer = rng.choice(WRITERS)
    body = "x = t = 0\n" + writer(rng)
    text = f"{HEAD}def model():\n{indent(body, '    ')}\n"
    return Program(
        text, writer.__name__.removeprefix("write_"), "model", rng.choice(["dist", "mean", "variance"]), most_runs=2500
    )


def solve(program: Program, *options: str) -> tuple[dict[str, Any], str]:
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file:
        file.write(program.text)
        file.flush()
        command = [str(PROGRAM), *program.words(file.name), *options, "--stats", *LIMITS]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return json.loads(done.stdout or "{}"), done.stderr


def agrees(entry: dict[str, Any], wanted: Fraction) -> bool:
    if "exact" in entry:
        return Fraction(entry["exact"]) == wanted
    if "residue" in entry:
        return (int(entry["residue"]) * wanted.denominator - wanted.numerator) % int(entry["modulus"]) == 0
    return "low" in entry and Fraction(entry["low"]) <= wanted <= Fraction(entry["high"])


def holds_in(answer: dict[str, Any], wanted: dict[Any, Fraction]) -> bool:
    if "value" in wanted:
        return agrees(answer, wanted["value"])
    truths = {"False": "0", "True": "1"}
    entries = {Fraction(truths.get(each["outcome"], each["outcome"])): each for each in answer.get("outcomes", [])}
    return entries.keys() == wanted.keys() and all(agrees(entries[key], wanted[key]) for key in wanted)


def try_seed(seed: int) -> list[str]:
    rng = Random(seed)
    while True:
        program = write_program(rng)
        try:
            meaning = meaning_of(program)
            break
        except (NoMeaning, SyntaxError):
            continue

    if not meaning.fault and meaning.tables[0].keys() <= {0, 1}:
        program = replace(program, question=rng.choice(["prob", "prob" if "random()" in program.text else "count"]))
    others = rng.choice(["", "", "", ",summaries", ",intervals", ",counters", ",histories", ",clocks"])
    eager = ["--without", "patience,elimination" + others]
    results = [(ask(program, meaning, route), route) for route in (eager, ["--plain"])]
    result, route = min(results, key=lambda pair: VERDICTS.index(pair[0].verdict))
    if result.verdict in FAILURES or results[0][0].verdict == "refused" != results[1][0].verdict:
        print(report(seed, program, meaning, route, result), flush=True)
    if result.verdict != "answered":
        return [result.verdict]

    # Weights and divisors are often multiples of a small prime.
    wanted = right_numbers(program, meaning) or {}
    moduli = [prime for prime in (3, 5, 1000003, 2**61 - 1) if all(v.denominator % prime for v in wanted.values())]
    arithmetic = ["--float"] if rng.randrange(4) == 0 else ["--mod", str(rng.choice(moduli))]
    answer, notes = solve(program, *eager, *arithmetic)
    if not holds_in(answer, wanted):
        print(f"seed {seed}: {program.question} {eager + arithmetic}\n{program.text}{answer}\n{notes}", flush=True)
        return ["wrong"]
    return ["answered", f"{program.family} by a table"] if "route: a table" in notes else ["answered"]


def compare_table_models(seeds: range, jobs: int | None = None) -> Counter[str]:
    with ProcessPoolExecutor(jobs) as pool:
        return Counter(verdict for verdicts in pool.map(try_seed, seeds, chunksize=4) for verdict in verdicts)


if __name__ == "__main__":
    sys.exit(run_seeds(__doc__, 300, compare_table_models, FAILURES))
