"""Random programs that hide their effects from a compiler's shortcuts: the same seed always gives the same text."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from textwrap import indent

from hostile_grammar import BASICS, DECLARATIONS, DIGESTS, DRIVERS, EXPRESSIONS, FAMILIES, UNDRAWN

HOLE = re.compile(r"<(?:(\d)=)?([$+:~]?)(\w+)>")
IMPORTS = {
    **{f"{module}.": f"import {module}" for module in ("bisect", "copy", "dataclasses", "enum", "heapq")},
    **{f"{module}.": f"import {module}" for module in ("itertools", "operator", "random", "time", "typing")},
    "@dataclass": "from dataclasses import dataclass, field",
    "np.": "import numpy as np",
    **{f"{name}(": f"from collections import {name}" for name in ("Counter", "defaultdict", "namedtuple")},
    **{f"{name}(": f"from functools import {name}" for name in ("lru_cache", "partial", "reduce")},
    **{f"{name}(": f"from statesum import {name}" for name in ("require", "weigh")},
}
CLASSES = ("cls", "heir", "enum", "kind", "data")
DEPTH = 2


def needs(template: str) -> set[str]:
    """The kinds of variable that an expression cannot do without. Integers and lists are always to be had."""
    uses_numpy = {"array"} if re.search("<(scalar|flag)>", template) else set()
    return set(re.findall(r"<\$(\w+)>", template)) - {"int", "list"} | uses_numpy


NEEDS = {kind: [(template, needs(template)) for template in templates] for kind, templates in EXPRESSIONS.items()}


@dataclass(frozen=True)
class Program:
    text: str
    family: str
    model: str  # "model" or "__main__"
    question: str
    outcome: str = ""
    params: dict[str, int] = field(default_factory=dict)
    most_runs: int = 200  # that CPython goes through

    def words(self, file: str) -> list[str]:
        params = [f"{name}={value}" for name, value in self.params.items()]
        return [self.question, f"{file}:{self.model}", *params, *(["--outcome", self.outcome] if self.outcome else [])]


@dataclass
class Scope:
    variables: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    statements: list[str] = field(default_factory=list)


class Writer:
    def __init__(self, rng: Random, family: str) -> None:
        self.rng = rng
        self.templates = FAMILIES[family] + (FAMILIES[rng.choice(list(FAMILIES))] if rng.random() < 0.4 else [])
        self.scopes = [Scope()]
        self.roots = 1  # how many scopes take declarations: the top level's, and then the model's
        self.top_level_draws = True
        self.may_draw = True
        self.draws_left = 4
        self.names = 0
        self.uses: Counter[str] = Counter()
        self.nesting = 0

    @contextmanager
    def changed(self, **values: object) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)

    def visible(self, kind: str) -> list[str]:
        return [name for scope in self.scopes for name in scope.variables[kind]]

    def variable(self, kind: str) -> str:
        """Few variables make it likely that a hidden change reaches the outcome."""
        known = self.visible(kind)
        if not known or (len(known) == 1 and kind not in CLASSES and self.nesting < 2 and self.rng.random() < 0.15):
            self.declare(kind)
        name = self.rng.choice(self.visible(kind))
        self.uses[name] += 1
        return name

    def declare(self, kind: str) -> None:
        """The declaration goes before the statement that is being written, at the top level or in the model."""
        roots = 1 if kind in ("cls", "heir") else self.rng.randint(1, self.roots)
        may_draw = roots > 1 or self.top_level_draws
        with self.changed(scopes=self.scopes[:roots], roots=roots, may_draw=may_draw, nesting=self.nesting + 1):
            # A declaration that needs its own kind would never end, were it always chosen.
            self.add(self.rng.choice(DECLARATIONS[kind]) if self.nesting < 6 else DECLARATIONS[kind][-1])

    def expression(self, kind: str, depth: int) -> str:
        if kind in UNDRAWN:
            if not self.may_draw or self.draws_left <= 0:
                return self.fill(UNDRAWN[kind], 0)
            self.draws_left -= 1
        if depth < 0:
            return self.fill(EXPRESSIONS[kind][0], depth)
        possible = [template for template, kinds in NEEDS[kind] if all(map(self.visible, kinds))]
        return self.fill(self.rng.choice(possible or EXPRESSIONS[kind]), depth - 1)

    def block(self, kind: str, inner: Scope) -> str:
        may_draw = kind == "body" or (kind == "block" and self.may_draw)
        with self.changed(scopes=[*self.scopes, inner, Scope()], may_draw=may_draw, nesting=self.nesting + 1):
            return "\n".join(self.fill(self.statement(), DEPTH - 1) for _ in range(self.rng.choice([1, 1, 1, 2])))

    def statement(self) -> str:
        templates = self.templates if self.rng.random() < (0.4 if self.nesting else 0.8) else BASICS
        if self.nesting > 1 or (self.nesting and self.rng.random() < 0.7):
            templates = [template for template in templates if "\n" not in template] or BASICS[:3]
        return self.rng.choice(templates)

    def fill(self, template: str, depth: int) -> str:
        labelled: dict[str, str] = {}
        inner, later = Scope(), Scope()

        def text_of(sign: str, kind: str) -> str:
            if sign == "$":
                return self.variable(kind)
            if sign:
                self.names += 1
                name = f"{kind}{self.names}"
                {"+": later, ":": inner, "~": Scope()}[sign].variables[kind].append(name)
                return name
            if kind in ("block", "body", "quiet"):
                return self.block(kind, inner)
            return labelled[kind] if kind.isdigit() else self.expression(kind, depth)

        def filled(hole: re.Match[str]) -> str:
            text = labelled[hole[1]] = text_of(hole[2], hole[3])
            margin = template[: hole.start()].rpartition("\n")[2]
            return text.replace("\n", "\n" + margin)

        text = HOLE.sub(filled, template)
        for kind, names in later.variables.items():
            self.scopes[-1].variables[kind] += names
        return text

    def add(self, template: str) -> None:
        text = self.fill(template, DEPTH - 1)
        self.scopes[-1].statements.append(text)

    def add_statements(self, least: int, most: int) -> None:
        for _ in range(self.rng.randint(least, most)):
            self.add(self.statement())

    def digest(self) -> str:
        """Reads only some variables, so that the statements about the others look dead."""
        self.variable("int" if not self.visible("list") else "list")
        known = [(kind, name) for kind in DIGESTS for name in self.visible(kind)]
        weights = [1 + 2 * self.uses[name] for _, name in known]
        picked = dict.fromkeys(self.rng.choices(known, weights, k=self.rng.choice([1, 2, 3, 3])))
        parts = [self.rng.choice(DIGESTS[kind]).format(name) for kind, name in picked]
        return " + ".join(f"{3**i} * ({part})" if i else part for i, part in enumerate(parts))

    def outcome(self, question: str) -> str:
        if question in ("prob", "count"):
            return f"bool(({self.digest()}) {self.rng.choice(['% 2 == 0', '% 3 == 1', '> 2'])})"
        if self.rng.random() < 0.1:
            return f"({self.digest()}) / {self.rng.choice(['2', self.variable('int')])}"
        return self.digest()

    def add_runs(self) -> None:
        """The statements of a script or of a function model."""
        if self.rng.random() < 0.6:
            self.add("<$int> = <draw>")
        self.add_statements(1, 4)
        if self.rng.random() < 0.08:
            self.add(self.rng.choice(["weigh(1 + int(<int>) % 2)", "require(<bool>)"]))

    def script(self, question: str) -> str:
        """Gives the expression for `--outcome`, as does `function`."""
        self.add_runs()
        self.add_statements(0, 1)
        return self.outcome(question)

    def function(self, question: str, has_outcome: bool) -> str:
        self.may_draw = self.top_level_draws = self.rng.random() < 0.1
        self.add_statements(0, 3)
        with self.changed(scopes=[*self.scopes, Scope()], roots=2, may_draw=True):
            self.add_runs()
            outcome = self.outcome(question)
            self.add("return <int>" if has_outcome else "return " + outcome)
            body = "\n".join(self.scopes[-1].statements)
        self.scopes[0].statements.append("def model():\n" + indent(body, "    "))
        if self.rng.random() < 0.3:
            self.add(self.rng.choice(DRIVERS))
        return outcome if has_outcome else ""


def scope_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.ClassDef, ast.Lambda)):
            yield from scope_nodes(child)


def scope_lines(node: ast.AST, outer: dict[str, str], word: str) -> Iterator[tuple[int, str]]:
    """The `global` and `nonlocal` lines that functions need, each with the line it goes before."""
    nodes = list(scope_nodes(node))
    stored = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    stored |= {each.name for each in nodes if isinstance(each, ast.FunctionDef)}
    # Only the numbered names are variables that parts share.
    stored = {name for name in stored if name[-1].isdigit()}
    if isinstance(node, ast.FunctionDef):
        for name in sorted(stored & outer.keys()):
            yield node.lineno, f"{' ' * (node.col_offset + 4)}{outer[name]} {name}"
    for each in nodes:
        if isinstance(each, (ast.FunctionDef, ast.ClassDef)):
            yield from scope_lines(each, dict.fromkeys(stored, word) | outer, "nonlocal")


def finished(statements: list[str]) -> str:
    text = "\n".join(statements)
    lines = text.splitlines()
    for number, line in sorted(scope_lines(ast.parse(text), {}, "global"), reverse=True):
        lines.insert(number, line)
    return "\n".join([line for use, line in IMPORTS.items() if use in text] + lines) + "\n"


def parameters(text: str, outcome: str) -> Iterator[str]:
    """The variables that begin as a constant at the top level. One that is hardly used would only be refused."""
    for found in re.finditer(r"^(int\d+) = \d$", text, re.MULTILINE):
        if text.find(found[1]) == found.start() and (text + outcome).count(found[1]) > 3:
            yield found[1]


def write_program(seed: int, attempt: int = 0) -> Program:
    """Seeds take the families in turn. All attempts at a seed have the same family and form."""
    family = list(FAMILIES)[seed % len(FAMILIES)]
    form = Random(seed).choice(["script", "script", "function", "function", "function with an outcome"])
    rng = Random(f"{seed} {attempt}")
    question = rng.choice(["dist", "dist", "dist", "mean", "mean", "variance", "prob", "count"])
    writer = Writer(rng, family)
    outcome = writer.script(question) if form == "script" else writer.function(question, form != "function")
    text = finished(writer.scopes[0].statements)

    if question == "count" and re.search(r"\.rand(om)?\(", text):
        question = "prob"
    params = {name: rng.randint(0, 3) for name in parameters(text, outcome) if rng.random() < 0.2}
    return Program(text, family, "__main__" if form == "script" else "model", question, outcome, params)
