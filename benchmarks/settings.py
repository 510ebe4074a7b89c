"""What the command line chose."""

from typing import TypeVar

T = TypeVar("T")

quick = False
time_limit = 300.0  # seconds, for one run
patience = 2.0  # seconds that the rounds go on, for each side


def size(full: T, tiny: T) -> T:
    return tiny if quick else full
