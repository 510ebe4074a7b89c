"""Seeded random walks on a few integers, written in all the ways that a shift rule must see through or pin."""

from collections.abc import Callable
from random import Random

HELPERS = """\
TABLE = [3, -1, 0, 2, -2, 1, 0]
def clamp(value, low=-9, high=14):
    if value < low:
        return low
    return high if value > high else value
def mirror(value, *, about=3):
    return about - value
def checked(value):
    if value == 2:
        raise ValueError
    return value + 1
def pair(a, b):
    return b, a
def upto(value):
    yield value
    yield 1
def roll():
    return randint(0, 1) - randint(0, 1)
def nudge(value):
    return value + choice([-1, 1])
def wander(value):
    return value if random() < 1 / 2 or value > 3 else wander(value + 1)
def by_chance(value, uniform):
    return value + 1 if uniform < 1 / 3 else value
def passed_on(value):
    return clamp(value + 1)
"""
NAMES = ["x", "y", "z"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Walk:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.names = NAMES[: random.randint(1, 3)]
        self.side = {1: 150, 2: 20, 3: 5}[len(self.names)]

    def fill(self, *patterns: str) -> str:
        """Each of A and B is a variable, N a number, ? a comparison, T a test and V a value."""
        random = self.random
        meanings = {"A": random.choice(self.names), "B": random.choice(self.names)}
        text = random.choice(patterns)
        for mark, meaning in meanings.items():
            text = text.replace(f"${mark}", meaning)

        makers: dict[str, Callable[[], str]] = {
            "$N": lambda: f"({random.randint(-self.side, self.side)})",
            "$?": lambda: random.choice(COMPARISONS),
            "$T": self.test,
            "$V": self.value,
        }
        for mark, make in makers.items():
            while mark in text:
                text = text.replace(mark, make(), 1)
        return text

    def value(self) -> str:
        return self.fill(
            *["$A + $N", "$A - 1", "$A + 2", "$N - $A", "-$A", "$A + step", "$A - step", "$N", "$B", "limit - $A"],
            *["$A + $B", "$A - $B", "$A * 2", "$A % 3", "$A % 17", "$A // 16", "$A // 2", "$A & 5", "abs($A - $N)"],
            *["min($A + 1, $N)", "max($A, $B)", "clamp($A + step)", "clamp($A, $B)", "mirror($A)", "passed_on($A)"],
            *["mirror($A, about=$B)", "$A + TABLE[$B % 7]", "$A + ($B $? $N)", "$A + (not $B)", "sum(upto($A))"],
            "$A + 2**62 - 3 - 2**62",
        )

    def test(self) -> str:
        return self.fill(
            *["$A $? $N", "$N $? $A", "$A $? $B + 1", "$A + $B $? $N", "abs($A - $B) $? 2", "$A $? limit", "$A"],
            *["not $A", "$N < $A <= $N", "$A % 2", "$A in (1, 5)", "$A $? 2.5", "$A $? True", "flag", "$A is None"],
        )

    def statement(self) -> str:
        return self.fill(
            *["$A = $V"] * 3,
            *["if $T: $A = $V"] * 4,
            *["$A, $B = $B, $A", "$A, $B = pair($A, $B)", "flag = $T", "if $T and $T: return $V", "if $T: total += 2"],
            *["$A += roll()", "$A = nudge($A)", "if $T: $A = wander($A % 5)", "if random() < 1 / 3: $A = $V"],
            *["$A += randint(0, 1 + $B % 2)", "if $T: require($T or step > 0)", "if $T: seen[0] = $A > 0"],
            *["if $T: $A += seen[0]", "while $A > $N + 3: $A -= 3", "for $A in range($B % 2): pass"],
            "try: $A = checked($B)\nexcept ValueError: $A -= 1",
            "try: $A = nudge(10 // ($B - 1))\nexcept ZeroDivisionError: pass",
            *["$A = by_chance($B, random())", "$A = ($A + 1) % 17", "total += $A // 16"],
            "if lives < 3 and $T: lives += 1",
            "if $T: $A += randint(0, 40)",
        )

    def model(self) -> list[str]:
        random, names = self.random, self.names
        loop = random.choice(["for _ in range(40):", "for turn in range(9):", "while randrange(9):"])
        body = [f"step = choice({random.sample(range(-3, 4), 3)})"]
        body += [f"{name} += {random.choice(['step', 'roll()', 'choice([-2, 1])'])}" for name in names]
        for _ in range(random.randint(2, 5)):
            body.insert(random.randint(1, len(body)), self.statement())
        body += [f"if abs({name}) > limit: {name} = {random.choice(['0', f'{name} % 5'])}" for name in names]

        return [
            *HELPERS.splitlines(),
            "def model():",
            f"    {' = '.join(names)} = total = lives = step = 0",
            f"    limit, flag, seen = {self.side} + randrange(1), False, [0]",
            f"    {loop}",
            *(f"        {line}" for statement in body for line in statement.splitlines()),
            f"    return total + lives + 7 * ({self.value()}) + ({self.test()}) + {' + '.join(names)}",
        ]
