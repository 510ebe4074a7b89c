"""Measures a model at a length and at ten times that."""

from pathlib import Path

from commands import statesum
from measure import Run, measure
from table import note, print_row, verdict

SAME_MEMORY = 1.1  # leaves room for the allocator's noise


def grow(question: str, model: Path, parameters: str, length: int, arithmetic: str, most_time: int = 10) -> None:
    """The length goes where `parameters` has braces."""
    both = [parameters.format(each) for each in (length, 10 * length)]
    short, long = measure(*(statesum(question, model, f"{each} {arithmetic}") for each in both))
    for each, result in zip(both, (short, long), strict=True):
        print_row(f"{model.stem}, {each} {arithmetic.split()[0]}", result)

    if isinstance(short, Run) and isinstance(long, Run):
        time, memory = long.seconds / short.seconds, long.peak_bytes / short.peak_bytes
        note(f"{time:.2f} times the time; at most {most_time}: {verdict(time <= most_time)}")
        note(f"{memory:.2f} times the memory; at most {SAME_MEMORY}: {verdict(memory <= SAME_MEMORY)}")
