"""Programs on both sides of the conditions that the optimizer's passes rely on."""

from collections.abc import Callable
from random import Random
from textwrap import indent

from hostile_programs import Program

HEADER = "from random import randint, randrange\nimport numpy as np\n\nLIMIT = 3\nlog = []\n"

# Each would make a loop's passes differ, or its bound move, if the analysis missed it.
MEDDLING = [
    "if total == 1: break",
    "if total == 1: continue",
    "if total == 2: return -total",
    "if total == 1: i += {step}",
    "if total == 1 and n == 3: n = 2",
    "if total == 1 and len(items) > 1: items.pop()",
    "if total == 1 and len(alias) < 3: alias.append(0)",
    "if total == 2: shorten()",
    "total += i > 1",
    "print(i)",
    "items, other = other, items",
    "for _ in range(2):\n    if total == 2: break",
    "j = 0\nwhile j < n - 2:\n    j += 1\n    if j + i >= 2 * n: return 77\n    total += randrange(2)",
    "try:\n    total += 1 // (total - 1)\nexcept ZeroDivisionError:\n    {leave}",
    "try:\n    if total == 1: {leave}\nfinally:\n    total += 1",
]


def block(lines: list[str]) -> str:
    return indent("\n".join(lines), "    ")


def shuffled(rng: Random, lines: list[str]) -> list[str]:
    return rng.sample(lines, len(lines))


def counted_loop(rng: Random) -> list[str]:
    step = rng.choice(["1", "1", "2", "0.5"])
    bound = rng.choice(["n", "n", "LIMIT", "len(items)", "2 * n - 3", "n + 0.5", "None"])
    moving = rng.choice(["i", "i", "i + 1", "2 * i", "len(items) + i", "len(other)"])
    comparison = "!=" if bound == "None" else rng.choice(["<", "<=", "!="])
    test = rng.choice([f"{moving} {comparison} {bound}", f"not {moving} == {bound}", "n - i", "i - n < 0"])
    advance = rng.choice([f"i += {step}", f"i = {step} + i", f"i, z = i + {step}, 0", f"(i := i + {step})"])
    growth = rng.choice(["other.append(0)", "other += [0, 0]", "other = other + [0]", "other.extend([1])"])

    body = [advance, "total += randrange(2)", *([growth] if "other" in moving else [])]
    meddling = rng.sample(MEDDLING, rng.choice([0, 0, 1, 2]))
    body += [line.format(step=step, leave=rng.choice(["break", "continue", "pass"])) for line in meddling]
    is_on_top = rng.random() < 0.5
    body += [] if is_on_top else [f"if not ({test}): {rng.choice(['break', 'return total + 10 * i'])}"]

    # The fuel ends the loops that their own test does not.
    fuel = ["log.append(0)", "if len(log) > 6: return 99"]
    loop = [f"while {test if is_on_top else True}:", block(fuel + shuffled(rng, body))]
    loop += ["else:", "    total += 100"] if rng.random() < 0.2 else []
    return [
        f"i, total, items, other = {rng.choice([0, 0, 1, 4])}, 0, [0, 0], 0",
        "other = []",
        f"alias = {rng.choice(['items', 'other', '[]', '[]'])}",
        *(["for _ in range(2):", block(loop)] if rng.random() < 0.2 else loop),
        f"return total + {rng.choice(['0', '0', '1000 * i', '1000 * len(other)'])}",
    ]


def filled_list(rng: Random) -> list[str]:
    size = rng.choice(["n", "n", "n", "n + 1", "n - 3"])
    makings = ["[0] * (SIZE)", "(SIZE) * [1]", "[0 for _ in range(SIZE)]", "list(range(SIZE))", "[0, 1] * (SIZE)"]
    making = rng.choice([*makings, "np.zeros(SIZE)", "np.ones(SIZE, dtype=int)", "np.zeros(SIZE, dtype=bool)"])
    stores = ["rolls[i] = randint(1, 2)", "rolls[i] += randint(1, 2) / 2", "if randrange(2): rolls[i] = 2"]
    meddling = [
        "if rolls[i] == 2: break",
        "if rolls[i] == 2: continue",
        "if rolls[i] == 2: return len(rolls)",
        "seen += len(alias)",
        "seen += int(rolls[i - 1])",
        "seen += i",
        "i = 0",
        "rolls[i] = 1 // (int(rolls[i]) - 2)",
    ]
    body = shuffled(rng, [rng.choice(stores), *rng.sample(meddling, rng.choice([0, 0, 1]))])

    source = rng.choice(["range(n)", "range(n)", "range(len(rolls))", "range(1, n)", "range(n - 1, -1, -1)"])
    loop = [f"for i in {source}:", block(body)]
    if rng.random() < 0.3 and not any("continue" in line or line == "i = 0" for line in body):
        loop = [f"i = {rng.choice([0, 0, 0, 1])}", "while i < n:", block([*body, "i += 1"])]
    if rng.random() < 0.2:
        loop = ["try:", block(loop), "except (ZeroDivisionError, IndexError):", "    seen += 100"]
    if rng.random() < 0.2:
        loop = [rng.choice(["if randrange(2):", "for _ in range(2):"]), block(loop)]
    return [
        f"rolls = {making.replace('SIZE', size)}",
        f"seen, alias = {rng.choice(['0', 'len(rolls)'])}, {rng.choice(['[]', '[]', '[]', 'rolls', 'rolls[:]'])}",
        *loop,
        f"return seen + float(sum(rolls)) + len(rolls) + {rng.choice(['0', '10 * float(sum(alias))'])}",
    ]


def wide_draw(rng: Random) -> list[str]:
    draw = rng.choice(["randint(1, 33)", "1 + randrange(33)", "spin(33)", "spin()", "40 - spin(33)", "move(score)"])
    between = [
        "turns += 1",
        "turns += score > 3",
        "turns += step > 3",
        "score += 1",
        "if turns == 1: return score",
        "if turns == 0: step = 2",
        "turns += randrange(2)",
        "swap()",
        "try:\n    turns += 1 // turns\nexcept ZeroDivisionError:\n    turns = score",
    ]
    sums = [
        "score += step",
        "score = step + score - 1",
        "score -= step",
        "score = step - score",
        "score += step + turns",
    ]
    add = rng.choice(sums)
    add = f"if turns: {add}" if rng.random() < 0.2 else add
    lines = [f"step = {draw}", *rng.sample(between, rng.randint(0, 2)), add]
    return ["score, turns = randrange(2), randrange(2)", *lines, "return 1000 * turns + score * score % 37"]


HELPERS = {
    "shorten": "def shorten():\n    global LIMIT\n    LIMIT = 2\n",
    "spin": "def spin(width=34):\n    return randint(1, width)\n",
    "move": "def move(score):\n    score += randint(1, 33)\n    return score - 1\n",
    "swap": "def swap():\n    global spin\n    spin = abs\n",
}

WRITERS: list[Callable[[Random], list[str]]] = [counted_loop, filled_list, wide_draw]


def write_loop_program(seed: int) -> Program:
    rng = Random(seed)
    writer = WRITERS[seed % len(WRITERS)]
    model = f"def model(n=3):\n{block(writer(rng))}\n"
    helpers = [text for name, text in HELPERS.items() if name in model or (name == "spin" and "swap" in model)]
    text = "\n".join([HEADER, *shuffled(rng, [model, *helpers])])
    return Program(text, writer.__name__, "model", rng.choice(["dist", "mean"]))
