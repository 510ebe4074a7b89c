"""Random expressions of a given type, over the variables that a program happens to have.

The compiler keeps a variable out of the state only if all its uses follow a pattern. So each role of variable has its
typical uses, and a few others that break the pattern, and a program has only a few variables.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from random import Random

# In a template, `$` is the variable at hand, and <type> is any expression of that type. `@3` stands before a
# draw that can fall in up to three ways.
TEMPLATES = {
    "digit": ["0", "1", "2", "3", "4", "5", "-1", "-2"],
    "size": ["1", "2", "3"],
    "int": [
        "<digit>", "<digit>", "(<int> + <int>)", "(<int> - <int>)", "(<int> * <int> % 7)", "(<int> * <digit> % 5)",
        "(<int> // <size>)", "(<int> % <size>)", "(-<int>)", "abs(<int>)", "min(<int>, <int>)", "max(<int>, <int>)",
        "(<int> if <bool> else <int>)", "(<int> or <int>)", "(<int> and <int>)", "int(<bool>)", "(<int> & <int>)",
        "(<int> ^ <int>)", "(<int> >> 1)", "pow(<int>, 2, 5)", "divmod(<int>, <size>)[1]", "round(<fraction>)",
        "floor(<fraction>)", "int(<fraction>)", "gcd(<int>, 6)", "comb(4, <int> % 5)", "sum(<list>)", "len(<list>)",
        "len(<str>)", "max(<list>, default=0)", "min(<list> + [3], key=abs)", "<list>.count(<int>)", "len(set(<list>))",
        "sum(v % 3 for v in <list>)", "sum(i * v for i, v in enumerate(<list>))", "(<list> + [0])[0]",
        "sum(a < b for a, b in pairwise(<list>))", "next((v for v in <list> if v > 1), -1)", "<str>.count('H')",
        "(lambda u, w=2: u * w % 9)(<int>)", "len([k for k, _ in groupby(<list>)])", "<str>.find('T')",
        "max(Counter(<list>).values(), default=0)", "{0: 5, 1: 7}.get(<int>, 2)", "(3, 1, 4)[<int> % 3]",
        "bisect_left(sorted(<list>), <int>)", "median_low([*<list>, 1])", "mode([*<list>, 1])", "Pair(<int>, <int>).b",
        "itemgetter(-1)([0, *<list>])", "max(Pair(v % 2, v) for v in [0, *<list>]).b",
        "len({Pair(v, 0) for v in <list>})",
    ],
    "draw": [
        "@2 randint(0, 1)", "@3 randint(1, 3)", "@4 randint(-1, 2)", "@3 randrange(3)", "@3 randrange(1, 7, 2)",
        "@3 choice([0, 2, 2])", "@2 choice((<digit>, <int>))", "@2 getrandbits(1)", "@3 randint(0, <int> % 3)",
        "@2 choices([1, 4, 5], [1, 0, 3])[0]", "@2 choices([0, 1], weights=[<int> % 2, 1 / 2])[0]",
        "@3 binomialvariate(2, 1 / 3)", "@2 int(random() < 0.3)", "@3 int(random() * 2.5)", "@3 round(uniform(0, 2))",
        "@6 sum(sample([1, 2, 4], 2))", "@8 sum(randint(0, 1) for _ in range(3))",
    ],
    "fault": [
        "(6 // <int>)", "<list>[<digit>]", "max(<list>)", "{0: 1, 1: 2, 2: 3}[<int>]", "<list>.index(<int>)",
        "@3 randrange(<int> % 4)", "len(range(<fraction>.numerator % 9, 5, <int>))",
        "(<int> + (None if <bool> else 1))",
    ],
    "fraction": ["(<int> / <size>)", "(<int> * 0.25)", "Fraction(<int>, 6)", "(<fraction> + <fraction>)"],
    "bool": [
        "(<int> < <int>)", "(<int> == <int>)", "(<int> >= <digit>)", "(<int> != <digit>)", "(<digit> < <int> <= <int>)",
        "(<int> % 2 == 0)", "(not <bool>)", "(<bool> and <bool>)", "(<bool> or <bool>)", "(<int> in <list>)",
        "(<list> < <list>)", "(<list> == <list>)", "any(v > 2 for v in <list>)", "all(<list>)", "(<fraction> > 0.5)",
        "('HT' in <str>)", "(<str> <= <str>)", "(set(<list>) <= {0, 1, 2})", "@2 (random() < 1 / 3)",
        "@2 (uniform(1, 3) >= 1.5)", "@3 any(randint(0, 1) for _ in range(2))", "@2 choice([True, False])",
    ],
    "list": [
        "[]", "[<int>]", "[<int>, <int>]", "[<digit>, <digit>, <int>]", "sorted(<list>)", "<list>[::-1]", "<list>[1:]",
        "(<list> + <list>)[:4]", "<list>[-2:]", "list(range(<int> % 4))", "[v + 1 for v in <list>]",
        "([<int>] * <size>)",
        "[v for v in <list> if v != <digit>]", "sorted(set(<list>))", "list(map(abs, <list>))", "[*<list>[:3], <int>]",
        "list(accumulate(<list>))", "[a - b for a, b in zip(<list>, <list>)]", "list(filter(None, <list>))",
        "sorted(<list>, key=lambda v: v % 2, reverse=True)", "[a + b for a, b in combinations(<list>[:3], 2)]",
        "list(dict.fromkeys(<list>))", "@4 [randint(1, 2) for _ in range(2)]", "@4 choices([0, 3], k=2)",
        "@6 sample(range(3), 2)", "nlargest(2, <list>)", "deepcopy(<list>)", "list(merge(sorted(<list>), [1]))",
        "list(takewhile(bool, <list>))", "list(Pair(<int>, 0)._replace(b=<int>))",
    ],
    "str": [
        "'H'", "'TH'", "''", "str(<int> % 10)", "(<str> + <str>)[-3:]", "<str>[::-1]", "<str>.lower()",
        "(lambda u: f'{u % 9:02}')(<int>)",
        "''.join(sorted(<str>))", "<str>.replace('H', 'T')", "@2 choice('HT')",
    ],
}  # fmt: skip


@dataclass(frozen=True)
class Role:
    """A way of using a variable."""

    starts: list[str]
    changes: list[str]
    reads: dict[str, list[str]]  # by type
    odd_uses: list[str] = field(default_factory=list)  # statements that break the pattern; `<target>` is an int
    only_at_end: bool = False  # it is seldom read before the `return`


ROLES = {
    "number": Role(
        ["$ = <int>", "$ = <draw>"],
        ["$ = <int>", "$ += <int>", "$ += <draw>", "$ -= <draw>", "$ = ($ + <draw>) % 4", "$ = max($, <draw>)",
         "$ //= 2"],
        {"int": ["$"]},
    ),
    "counter": Role(
        ["$ = 0", "$ = <digit>"],
        ["$ += 1", "$ += 1", "$ += <int>", "$ -= 2", "$ += <bool>", "$ += <draw>", "$ = $ + 3"],
        {"int": ["$", "$", "(2 * $ + 1)", "(-$)"], "bool": ["($ > 2)", "($ == 1)"], "fraction": ["($ / 4)"]},
        ["$ = 0", "$ *= 2", "<target> = $", "if $ >= 3:\n    return <outcome>"],
        only_at_end=True,
    ),
    "list": Role(
        ["$ = <list>", "$ = [0, 0, 0]"],
        ["$.append(<int>)", "$ = <list>", "$ += <list>[:2]", "$.sort()", "$.reverse()", "$.insert(<digit>, <int>)",
         "$[:1] = <list>[:2]", "del $[1:2]", "if $:\n    $[<int> % len($)] += 1", "if $:\n    <target> = $.pop()",
         "if 1 in $:\n    $.remove(1)", "if len($) < 4:\n    @6 shuffle($)"],
        {"list": ["$"], "bool": ["bool($)", "($ is <list>)"]},
    ),
    "rows": Role(
        ["$ = [[0]] * 2", "$ = [<list>, <list>]", "$ = [[0] for _ in range(2)]"],
        ["$[<int> % 2].append(<int>)", "$[0] = $[1]", "$[1] = <list>", "$[0], $[1] = $[1], $[0][:]"],
        {"list": ["$[0]", "$[-1]"], "bool": ["($[0] is $[1])"], "int": ["sum(map(len, $))"]},
    ),
    "dict": Role(
        ["$ = {}", "$ = defaultdict(int)", "$ = Counter(<list>)", "$ = {v: v % 2 for v in <list>}"],
        ["$[<int>] = <int>", "$.pop(<int>, None)", "$.setdefault(<draw>, 1)", "$[1] = $.get(1, 0) + 1"],
        {"int": ["len($)", "$.get(<int>, 0)"], "list": ["list($)", "list($.values())"], "bool": ["(<int> in $)"]},
    ),
    "set": Role(
        ["$ = set()", "$ = set(<list>)"],
        ["$.add(<draw>)", "$.add(<int>)", "$.discard(<int>)", "$ ^= {<int>}", "$ |= set(<list>)"],
        {"int": ["len($)", "len($)", "sum($)"], "list": ["sorted($)"], "bool": ["(<int> in $)"]},
    ),
    "queue": Role(
        ["$ = deque(maxlen=2)", "$ = deque(<list>)"],
        ["$.append(<draw>)", "$.appendleft(<int>)", "$.rotate(1)", "if $:\n    $.popleft()"],
        {"list": ["list($)"], "int": ["sum($)"]},
    ),
    "pool": Role(
        ["$ = @8 [randint(1, 2) for _ in range(3)]", "$ = @9 [randint(1, 3) for _ in range(2)]", "$ = []"],
        ["$.append(<draw>)", "$.append(<int>)", "if 1 in $:\n    $.remove(1)"],
        {"int": ["sum($)", "max($, default=0)", "$.count(1)", "len(set($))",
        "sum(sorted($)[-2:])"], "bool": ["(2 in $)"]},
        ["<target> = ($ + [0])[0]", "$[:1] = [3]", "for v in $[:]:\n    <target> = v", "$ = $[1:]"],
    ),
    "deck": Role(
        ["$ = [1, 1, 2, 3]\n@24 shuffle($)", "$ = list(range(3))\n@6 shuffle($)"],
        ["if $:\n    <target> = $.pop()", "if $:\n    <target> += $.pop(0)",
         "for card in $:\n    <target> += card\n    if card == 1:\n        break"],
        {"int": ["sum($[:2])", "len($)", "($[0] if $ else 0)", "($[-1] if $ else 0)"], "bool": ["(1 in $[1:3])"]},
        ["$.append(2)", "$.sort()", "$ = $[::2]", "$.insert(1, 0)", "<target> = ($ + [1]).index(1)", "del $[:1]"],
    ),
    "flips": Role(
        ["$ = ''", "$ = 'T'"],
        ["$ += @2 choice('HT')", "$ += 'H' if <bool> else 'T'"],
        {"bool": ["$.endswith('HT')", "($[-2:] == 'HH')"], "int": ["len($)"]},
        ["<target> = int('HH' in $)", "$ = 'H' + $", "<target> = $.count('H')", "$ = $[:-1]"],
    ),
    "history": Role(
        ["$ = []", "$ = [<digit>]"],
        ["$.append(<draw>)", "$.append(<draw>)", "$.append(<int>)", "$ += [<int>, <draw>]"],
        {"int": ["len($)", "sum($)", "$.count(1)", "($[-1] if $ else 0)", "sum($[-2:])", "max($, default=0)",
                 "len([v for v in $ if v > 1])", "sum(v * v for v in $)"],
         "bool": ["($[-2:] == [1, 1])", "(2 in $)"], "fraction": ["(sum($) / len($) if $ else 0)"]},
        ["if $:\n    <target> = $[0]", "$ = list($)", "$.reverse()"],
        only_at_end=True,
    ),
    "labels": Role(
        ["$ = []", "$ = @49 [randint(1, 7) for _ in range(2)]"],
        ["$.append(@7 randint(1, 7))", "$.append(@7 choice(range(1, 8)))", "<target> += @7 randint(1, 7) in $"],
        {"int": ["len(set($))", "max(Counter($).values(), default=0)", "($.count($[0]) if $ else 0)"],
         "bool": ["(len(set($)) < len($))", "($[:1] == $[-1:])", "(0 in $)"]},
        ["$.append(3)", "<target> = sum($)", "<target> = int(3 in $)", "$.sort()", "$.append(@7 randint(0, 6))",
         "$ = sorted(set($))", "if $ and $[0]:\n    <target> = 1"],
    ),
    "kinds": Role(
        ["$ = set()", "$ = set(range(7))"],
        ["$.add(@7 randrange(7))", "$.discard(@7 randrange(7))", "$ ^= {@7 randrange(7)}", "$ -= {@7 randrange(7)}"],
        {"int": ["len($)"], "bool": ["(@7 randrange(7) in $)", "($ == set(range(7)))"]},
        ["$.discard(2)", "<target> = min($, default=0)", "$.add(9)"],
    ),
    "tally": Role(
        ["$ = [0, 0, 0]", "$ = dict.fromkeys(range(3), 0)"],
        ["$[<draw> % 3] += 1", "$[<int> % 3] -= 2", "$[1] = $[1] + <int>"],
        {"int": ["$[0]", "($[1] - $[2])"], "bool": ["($[0] > 1)"]},
        ["$[0] *= 2", "$[0], $[1] = $[1], $[0]", "$[2] = $[1]"],
        only_at_end=True,
    ),
    "player": Role(
        ["$ = Player(<int>)", "$ = Player(<draw>, step=2)"],
        ["@2 $.play()", "$.score += <int>", "$.moves.append(<draw>)", "$.step = <int> % 3", "$ = $.twin()"],
        {"int": ["$.score", "$.doubled", "len($)", "Player.triple($.step)"], "list": ["$.moves"],
         "bool": ["$.is_ahead(<int>)", "bool($)", "($ < Player(1))"]},
        ["del $.step\n$.step = 1"],
    ),
    "uniform": Role(
        ["$ = random()", "$ = uniform(0, 1)"],
        ["$ = random()", "$ = 1 - $"],
        {"bool": ["@2 ($ < 0.5)", "@2 ($ * 3 > 1)"], "int": ["@3 int($ * 3)"]},
    ),
    "closure": Role(
        ["def make$(step):\n    state = 0\n    def advance():\n        nonlocal state\n        state += step\n"
         "        return state\n    return advance\n$ = make$(<int>)",
         "$ = lambda: <target> + 1"],
        ["$()", "<target> = $()"],
        {"int": ["$()"]},
    ),
    "stream": Role(
        ["$ = iter(<list>[:])", "$ = (@4 randint(0, 1) for _ in range(2))", "$ = (v + <target> for v in range(3))"],
        ["next($, 0)", "<target> += next($, 0)"],
        {"int": ["next($, -1)", "sum($)"]},
    ),
}  # fmt: skip

HOLE = re.compile(r"<([a-z]+)>")
WAYS = re.compile(r"@(\d+) ")


class Writer:
    """Fills templates, and keeps the number of runs within reach of brute force."""

    def __init__(self, rng: Random, most_runs: float) -> None:
        self.rng = rng
        self.runs_left = most_runs
        self.repeats = 1  # how often the code being written may run
        self.variables: dict[str, Role] = {}
        self.templates = {kind: list(templates) for kind, templates in TEMPLATES.items()}
        self.fault_rate = rng.choice([0, 0, 0, 0.05])
        self.at_end = False

    def choose(self, templates: list[str]) -> str | None:
        """One of the templates whose draws can be afforded, which are then paid for."""
        for template in self.rng.sample(templates, len(templates)):
            cost = 1
            for ways in WAYS.findall(template):
                cost *= int(ways) ** self.repeats
            if cost <= self.runs_left:
                self.runs_left /= cost
                return WAYS.sub("", template)
        return None

    def fill(self, template: str, depth: int = 2) -> str:
        return HOLE.sub(lambda hole: self.expression(hole[1], depth), template)

    def expression(self, kind: str, depth: int) -> str:
        if kind == "target":
            return self.rng.choice([name for name, role in self.variables.items() if role is ROLES["number"]])
        if kind == "int" and self.rng.random() < 0.15:
            kind = "draw"
        elif kind == "int" and depth > 0 and self.rng.random() < self.fault_rate:
            kind = "fault"

        templates = self.templates[kind]
        if depth <= 0:
            templates = [t for t in templates if kind not in HOLE.findall(t) and (depth == 0 or not HOLE.search(t))]
        reads = self.reads(kind) if depth >= -1 else []
        template = self.choose(reads) if self.rng.random() < (0.5 if depth > 0 else 0.8) else None
        return self.fill(template or self.choose(templates) or SIMPLEST[kind], depth - 1)

    def reads(self, kind: str) -> list[str]:
        return [
            read.replace("$", name)
            for name, role in self.variables.items()
            if self.at_end or not role.only_at_end
            for read in role.reads.get(kind, [])
        ]


SIMPLEST = {"int": "<digit>", "draw": "1", "fault": "0", "fraction": "0.5", "bool": "True"}
