"""Tiny models that call each function and method of the model language, with arguments of any kind."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

PROGRAM = Path(__file__).resolve().parents[2] / "src" / "program"

RECEIVERS = {
    "Counter": "collections.Counter('aab')",
    "deque": "collections.deque([1, 2], 3)",
    "dict": "{1: 2, x: [3]}",
    "edges": "statesum.edges(2, 2)",
    "frozenset": "frozenset([1, x])",
    "grid": "statesum.grid(1, 2)",
    "int": "x",
    "list": "[3, x, 2]",
    "ndarray": "numpy.array([3, x])",
    "numpy.generic": "numpy.int64(x)",
    "numpy.random.Generator": "numpy.random.default_rng()",
    "sequence": "[3, x, 2]",
    "set": "{1, x}",
    "str": "'a{} é'",
    "tiling": "statesum.tiling(2, 2, ['##'])",
    "tuple": "(3, x)",
}

# Half of all arguments are plain, so that a call gets past the checks on its others.
PLAIN_VALUES = ["0", "1", "2", "x", "[1, 2]", "'a'"]
ODD_VALUES = [
    "-1", "-x", "2**31", "2**32", "2**62", "2**63 - 1", "2**63", "-2**63", "10**30", "0.5", "2**0.5", "math.inf",
    "-math.inf", "None", "True", "''", "'é'", "'#/.#'", "'>9.3f'", "'both'", "[]", "()", "{}", "set()", "(0, 1)",
    "[(0, 0)]", "[(2**62, -2**63)]", "[[]]", "[None, x]", "['#']", "{1: 2}", "range(0)", "range(3, 0, -1)",
    "range(2**64)", "range(0, 2**63, 2**62)", "iter([1])", "(v for v in [x])", "len", "int", "(lambda *a: 1)",
    "random.random()", "random.sample(range(3), 2)", "numpy.zeros(0)", "numpy.arange(2)", "{1: 2}.items()",
    "statesum.grid(1, 1)", "statesum.grid(0, 2).rows()", "numpy.bool_(x)", "numpy.int64(x)",
]  # fmt: skip

MODEL = """\
#> dist :model
import {modules}

def model():
    x = random.randint(1, 2)
    result = {function}({arguments})
    return {outcome}
"""


def signatures() -> Iterator[tuple[str, str, int]]:
    """The module or type, the name, and how many arguments it may have."""
    for path in sorted((PROGRAM / "builtins").glob("*.cpp")):
        for owner, name, words in re.findall(r'\{"([\w.]+)\.([A-Za-z]\w*)",\s+"([^"]*)"', path.read_text("utf-8")):
            yield owner, name, len(words.split()) - words.startswith("self")
    for path in sorted((PROGRAM / "prelude").rglob("*.py")):
        owner = path.stem.replace("_continuous", "random").split("._")[0]
        for name, words in re.findall(r"^def ([A-Za-z]\w*)\((.*)\):", path.read_text("utf-8"), re.MULTILINE):
            yield owner, name, len(re.findall(r"(?:^|, )\*?\w", words)) - words.startswith("self")


def library_calls(rng: Random) -> Iterator[str]:
    for owner, name, most in signatures():
        count = rng.randint(min(most, 1), most)
        arguments = ", ".join(rng.choice(rng.choice([PLAIN_VALUES, ODD_VALUES])) for _ in range(count))
        function = name if owner == "builtins" else f"{RECEIVERS.get(owner, owner)}.{name}"
        modules = re.findall(r"\b([a-z]{4,})\.", f"random. {function} {arguments}")
        yield MODEL.format(
            modules=", ".join(sorted(set(modules))),
            function=function,
            arguments=arguments,
            outcome=rng.choice(["result", "list(result)", "str(result)"]),
        )
