"""Times whole commands."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass, replace

import settings


@dataclass(frozen=True)
class Run:
    seconds: float  # on the wall clock
    peak_bytes: int
    output: str


@dataclass(frozen=True)
class Failure:
    reason: str
    limit: float | None = None  # the seconds after which the run was stopped, if it was


Result = Run | Failure
Command = list[str] | Failure  # a failure if the program could not be had


def run_once(command: Command, limit: float | None = None) -> Result:
    if isinstance(command, Failure):
        return command
    limit = limit or settings.time_limit

    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        signal.signal(signal.SIGALRM, lambda *_: os.kill(process.pid, signal.SIGKILL))
        signal.setitimer(signal.ITIMER_REAL, limit)
        output = process.stdout.read()
        signal.setitimer(signal.ITIMER_REAL, 0)
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start

    if status == 0:
        return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output)
    if seconds >= limit:
        return Failure(f"passed the limit of {limit:.3g} s", limit)
    return Failure(f"failed with status {os.waitstatus_to_exitcode(status)}")


def faster(best: Result, other: Result) -> Result:
    """A failure is final."""
    if isinstance(best, Failure):
        return best
    return other if isinstance(other, Failure) or other.seconds < best.seconds else best


def wants_another_round(rounds: int, seconds_each: float) -> bool:
    if settings.quick:
        return False
    return (rounds < 3 and seconds_each < 20) or (rounds < 10 * settings.patience and seconds_each < settings.patience)


def measure(*commands: Command) -> list[Result]:
    """Runs the commands in turn, round after round, and keeps the fastest run of each. Noise only ever adds time."""
    start = time.perf_counter()
    best = [run_once(command) for command in commands]
    rounds = 1
    while wants_another_round(rounds, (time.perf_counter() - start) / len(commands)):
        best = [
            faster(result, run_once(command)) if isinstance(result, Run) else result
            for result, command in zip(best, commands, strict=True)
        ]
        rounds += 1
    return best


def as_reported(result: Result) -> Result:
    """For a peer that prints its own seconds first, so that they leave out its start and its imports."""
    return replace(result, seconds=float(result.output.split()[0])) if isinstance(result, Run) else result


def measure_beside_report(ours: Command, theirs: Command, rounds: int = 10) -> tuple[Result, Result]:
    own, other = run_once(ours), as_reported(run_once(theirs))
    for _ in range(settings.size(rounds, 1) - 1):
        own, other = faster(own, run_once(ours)), faster(other, as_reported(run_once(theirs)))
    return own, other
