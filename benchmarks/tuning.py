"""Finds a peer's best setting by trying each."""

from answers import agree, answer
from measure import Command, Failure, run_once
from table import note


def fastest(settings: dict[str, Command], expected: Command, tolerance: float = 0) -> str:
    """The fastest setting with the expected answer, or else the first. Each is stopped once it has lost."""
    reference = run_once(expected)
    best, limit = next(iter(settings)), None
    for name, command in settings.items():
        result = run_once(command, limit)
        if isinstance(result, Failure):
            if limit is None or result.limit is None:
                note(f"{name} {result.reason}")
        elif not isinstance(reference, Failure) and not agree(
            answer(reference.output), answer(result.output), tolerance
        ):
            note(f"{name} gives another answer: {answer(result.output)}")
        else:
            best, limit = name, result.seconds
    return best
