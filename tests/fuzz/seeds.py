#!/usr/bin/env python3
"""Writes a fuzzer's seeds: `seeds.py TARGET FOLDER`. The checkpoint fuzzer has a program of its own for that."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "differential"))

from compare import QUESTIONS  # noqa: E402
from lattices import small_model  # noqa: E402
from library_calls import library_calls  # noqa: E402
from programs import write_program  # noqa: E402

RANDOM_MODELS = 100


def files(*folders: str) -> list[bytes]:
    return [path.read_bytes() for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


def random_models() -> Iterator[bytes]:
    for seed in range(RANDOM_MODELS):
        rng = Random(seed)
        program = write_program(seed)
        for text, outcome in [(program.text, program.outcome), small_model(rng)]:
            yield f"#> {rng.choice(QUESTIONS[outcome])}\n{text}".encode()


def with_small_parameters(question: bytes) -> bytes:
    """A question that runs out of time never reaches the solvers. Huge lengths stay, since they have their own."""
    return re.sub(rb"(?<==)([5-9]|\d\d+)(?= |$)", b"3", question)


def parser_seeds() -> Iterator[bytes]:
    yield from files("examples", "src/program/library/prelude", "tests/conformance/cases")


def model_seeds() -> Iterator[bytes]:
    for text in files("examples", "tests/conformance/cases"):
        lines = text.splitlines()
        model = b"\n".join(line for line in lines if not line.startswith(b"#"))
        for question in [line for line in lines if line.startswith(b"#> ")] or [b"#> dist"]:
            yield with_small_parameters(question.partition(b" => ")[0]) + b"\n" + model + b"\n"
    yield from random_models()
    yield from (text.encode() for text in library_calls(Random(0)))


def data_file_seeds() -> Iterator[bytes]:
    """The tests' tables have rows that begin with a file's name and its content."""
    for row in ast.walk(ast.parse((ROOT / "tests" / "cli" / "test_data_files.py").read_bytes())):
        match row:
            case ast.Tuple([ast.Constant(str(name)), ast.Constant(str(text)), _]):
                for encoding in ("utf-8", "utf-16"):
                    yield f"{Path(name).suffix}\n".encode() + text.encode(encoding)


def main() -> None:
    target, folder = sys.argv[1:]
    seeds = {"parser": parser_seeds, "model": model_seeds, "data_file": data_file_seeds}[target]
    for number, seed in enumerate(seeds()):
        (Path(folder) / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
