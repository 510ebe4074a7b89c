"""The commands that run statesum, its C++ examples and the yardsticks."""

import os
import shlex
import subprocess
from pathlib import Path

from measure import Command, Failure

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CASES = ROOT / "tests" / "conformance" / "cases"
MODELS = ROOT / "benchmarks" / "models"

MERSENNE = "--mod 2305843009213693951"


def statesum(question: str, model: Path, arguments: str = "", threads: int = 1) -> Command:
    options = ["--threads", str(threads), "--json"]
    return [str(BUILD / "statesum"), question, str(model), *shlex.split(arguments), *options]


def example(name: str, arguments: str) -> Command:
    program = BUILD / "examples" / "cpp" / name
    if not program.exists():
        return Failure("is not built; scripts/test builds it")
    return [str(program), *arguments.split()]


def yardstick(name: str, arguments: str) -> Command:
    """Builds the yardstick for this very processor, which statesum itself never is."""
    source = ROOT / "benchmarks" / "yardsticks" / f"{name}.cpp"
    program = BUILD / "yardsticks" / name
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        program.parent.mkdir(exist_ok=True)
        flags = ["-std=c++20", "-O3", "-march=native"]
        if os.uname().machine == "x86_64":
            flags.append("-mprefer-vector-width=512")
        subprocess.run([os.environ.get("CXX", "g++"), *flags, str(source), "-o", str(program)], check=True)
    return [str(program), *arguments.split()]
