"""Markov chains that are written twice: in Python for statesum, and in peers/prism/ for Storm."""

from dataclasses import dataclass
from pathlib import Path

from commands import CASES, MODELS


@dataclass(frozen=True)
class Chain:
    model: Path  # its PRISM twin has the same stem
    question: str
    cyclic: bool
    # Parameters, for both languages:
    large: str  # 10**5 to 10**7 states
    exact: str
    tiny: str


CHAINS = [
    Chain(MODELS / "race.py", "prob", False, "goal=100", "goal=40", "goal=6"),
    Chain(
        CASES / "classics" / "knight.py",
        "prob",
        False,
        "n=320 k=1000 row=160 col=160",
        "n=50 k=200 row=25 col=25",
        "n=8 k=5 row=4 col=4",
    ),
    Chain(MODELS / "three_albums.py", "mean", True, "n=100", "n=20", "n=3"),
    Chain(MODELS / "tandem_queues.py", "mean", True, "room=400", "room=30", "room=4"),
    Chain(CASES / "loops" / "leave_the_square.py", "mean", True, "side=320", "side=40", "side=6"),
]
