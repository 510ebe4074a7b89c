"""What a hostile program means: CPython runs its whole file afresh for every way the draws can fall.

Only the draws are replaced. Floats and numpy are the real ones, and `print` formats its arguments.
"""

from __future__ import annotations

import ast
import builtins
import sys
import types
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy

from hostile_programs import Program

sys.path.append(str(Path(__file__).resolve().parent.parent / "conformance"))

import reference
import reference_draws as draws

Table = dict[Any, list[Any]]

# Fewer than CPython's limit on recursion, so that no program can catch a RecursionError.
MOST_STEPS = 400
FAULT = "fault"


class NoMeaning(BaseException):
    """The program is too large, or the top level of a function model raises. A program's `except` lets it through."""


@dataclass(frozen=True)
class Meaning:
    tables: list[Table]  # one for each way that the draws of a function model's top level can fall
    fault: str  # what some run raises; those runs are in no table


class Numpy:
    def __init__(self) -> None:
        common = {"choice": self.choice, "permutation": self.permutation, "shuffle": draws.shuffle}
        generator = types.SimpleNamespace(**common, integers=self.integers)
        self.random = types.SimpleNamespace(
            **common, randint=self.integers, rand=Uniforms, default_rng=lambda: generator
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(numpy, name)

    def choice(self, items: Any, size: int) -> Any:
        return numpy.array(draws.choices(items, k=size))

    def integers(self, low: int, high: int, size: int) -> Any:
        return self.choice(range(low, high), size)

    def permutation(self, size: int) -> Any:
        return numpy.array(draws.sample(range(size), size))


@dataclass
class Uniforms:
    size: int

    def __lt__(self, bound: float) -> Any:
        return numpy.array([draws.Uniform() < bound for _ in range(self.size)])


def shuffle(items: Any) -> None:
    if len(items) > 6:
        raise NoMeaning
    draws.shuffle(items)


def show(*values: Any, end: str = "") -> None:
    for value in values:
        str(value)


MODULES = {**reference.modules(), "numpy": Numpy()}
MODULES["random"].shuffle = shuffle


def load_module(name: str, *rest: Any) -> Any:
    return MODULES.get(name) or __import__(name, *rest)


BUILTINS = {**vars(builtins), "__import__": load_module, "print": show}


class Instrumented(ast.NodeTransformer):
    """Counts steps, so that endless programs are given up at the same point on every machine."""

    def counted(self, node: Any) -> Any:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(reference.call("step_")))
        return node

    visit_For = visit_While = visit_FunctionDef = counted

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        node.body = ast.BoolOp(ast.And(), [reference.call("step_"), node.body])
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, reference.call("step_"))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """What a driver's calls to the model change is forgotten, and no model reads their results."""
        return ast.Constant(0) if getattr(node.func, "id", "") == "model" else self.generic_visit(node)


def return_instead(module: ast.Module, outcome: ast.expr) -> None:
    """A model has no `return` but its last statement."""
    for model in module.body:
        if isinstance(model, ast.FunctionDef) and model.name == "model":
            if isinstance(last := model.body[-1], ast.Return) and last.value:
                model.body[-1] = ast.Expr(last.value)
            model.body.append(ast.Return(outcome))


def compiled(program: Program) -> types.CodeType:
    module = ast.parse(program.text)
    for name in program.params:
        reference.override([module], name)
    if program.outcome:
        outcome = ast.parse(program.outcome, mode="eval").body
        if program.model == "__main__":
            module.body.append(ast.Assign([ast.Name("outcome_", ast.Store())], outcome))
        else:
            return_instead(module, outcome)
    return compile(ast.fix_missing_locations(Instrumented().visit(module)), "<model>", "exec", dont_inherit=True)


def exact(outcome: Any) -> Any:
    """The only floats are ratios of small integers, and each is nearer to its own than to any other."""
    value = outcome.item() if isinstance(outcome, numpy.generic) else outcome
    if isinstance(value, int):
        return Fraction(value)
    if not isinstance(value, float) or not abs(value) < 10**4:
        raise NoMeaning
    ratio = Fraction(value).limit_denominator(1000)
    if float(ratio) != value:
        raise NoMeaning
    return ratio


class Runner:
    def __init__(self, program: Program) -> None:
        self.program, self.code = program, compiled(program)
        self.runs = self.steps = 0
        self.fault = ""

    def step(self) -> bool:
        self.steps += 1
        if self.steps > MOST_STEPS or draws.run.depth > 12:
            raise NoMeaning
        return True

    def judged(self, model: Callable[[], Any]) -> Any:
        try:
            return exact(model())
        except draws.Dropped:
            raise
        except (draws.TooLarge, RecursionError):
            raise NoMeaning from None
        except Exception as error:
            self.fault = repr(error)
            return FAULT

    def run(self) -> tuple[Any, Any]:
        """The draws of a function model's top level, and the outcome."""
        self.runs, self.steps = self.runs + 1, 0
        name = "__main__" if self.program.model == "__main__" else "hostile"
        scope: dict[str, Any] = {"__builtins__": BUILTINS, "__name__": name}
        scope.update(step_=self.step, given_=self.program.params)

        def script() -> Any:
            exec(self.code, scope)
            return scope["outcome_"]

        if name == "__main__":
            return (), self.judged(script)
        try:
            exec(self.code, scope)
        except Exception:
            raise NoMeaning from None
        return tuple(pick for pick, _ in draws.run.script[: draws.run.depth]), self.judged(scope["model"])


def meaning_of(program: Program) -> Meaning:
    """Raises NoMeaning."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        runner = Runner(program)
        try:
            runs = draws.every_run(runner.run, lambda: runner.runs > program.most_runs)
        except draws.TooLarge:
            raise NoMeaning from None

    tables: dict[Any, Table] = defaultdict(dict)
    for (top_level, outcome), entry in runs.items():
        if outcome != FAULT:
            tables[top_level][outcome] = entry
    if not tables and not runner.fault:
        raise NoMeaning
    return Meaning(list(tables.values()), runner.fault)
