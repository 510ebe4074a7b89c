"""Times whole commands, and prints them side by side."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CASES = ROOT / "tests" / "conformance" / "cases"
MODELS = ROOT / "benchmarks" / "models"


@dataclass(frozen=True)
class Run:
    seconds: float  # on the wall clock
    peak_bytes: int
    output: str

    def number(self) -> str:
        """The answer of statesum, or the last word that another program printed."""
        if not self.output.startswith("{"):
            return self.output.split()[-1]
        answer = json.loads(self.output)
        return str(answer.get("residue") or answer["decimal"])


def run_once(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output)


def measure(command: list[str]) -> Run:
    """The fastest of as many runs as begin within two seconds, up to twenty. Noise only ever adds time."""
    runs = [run_once(command)]
    while len(runs) < 20 and sum(run.seconds for run in runs) < 2:
        runs.append(run_once(command))
    return min(runs, key=lambda run: run.seconds)


def statesum(question: str, model: Path, arguments: str = "") -> Run:
    return measure([str(BUILD / "statesum"), question, str(model), *shlex.split(arguments), "--json"])


def yardstick(name: str, arguments: str) -> Run:
    """Builds the yardstick for this very processor, which statesum itself never is."""
    source = ROOT / "benchmarks" / "yardsticks" / f"{name}.cpp"
    program = BUILD / "yardsticks" / name
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        program.parent.mkdir(exist_ok=True)
        flags = ["-std=c++20", "-O3", "-march=native"]
        if os.uname().machine == "x86_64":
            flags.append("-mprefer-vector-width=512")
        subprocess.run([os.environ.get("CXX", "g++"), *flags, str(source), "-o", str(program)], check=True)
    return measure([str(program), *arguments.split()])


def print_heading(topic: str) -> None:
    print(f"\n{topic:<44}{'statesum':>11}{'memory':>10}   {'against':<24}{'its time':>11}{'speed-up':>10}")


def describe(title: str, run: Run) -> str:
    return f"  {title:<42}{run.seconds:>9.3f} s{run.peak_bytes / 2**20:>7.0f} MB"


def report(title: str, run: Run) -> None:
    print(describe(title, run), flush=True)


def compare(title: str, run: Run, rival_name: str, rival: Run) -> None:
    """A time counts only if both gave the same answer."""
    ours, theirs = run.number(), rival.number()
    whole = ours.isdigit() and theirs.isdigit()
    if ours != theirs and (whole or abs(float(ours) - float(theirs)) > 1e-8 * abs(float(theirs))):
        sys.exit(f"{title}: statesum says {ours}, and {rival_name} says {theirs}")
    speed_up = rival.seconds / run.seconds
    print(f"{describe(title, run)}   {rival_name:<24}{rival.seconds:>9.3f} s{speed_up:>9.2f}x", flush=True)
