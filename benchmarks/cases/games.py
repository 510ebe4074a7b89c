"""Games on two threads, by statesum alone. The whole of Yahtzee is run once, and may take ten minutes."""

import settings
from commands import CASES, statesum
from measure import Run, run_once
from table import note, print_row, report, verdict

RECORDS = CASES / "records"
BEST = "--maximize --float"


def timed_once(title: str, question: str, model: str, parameters: str, seconds: float, gigabytes: float) -> None:
    result = run_once(statesum(question, RECORDS / model, f"{parameters} {BEST}", threads=2), limit=2 * seconds)
    print_row(title, result)
    if isinstance(result, Run):
        is_met = result.seconds < seconds and result.peak_bytes < gigabytes * 2**30
        note(f"under {seconds:g} s and {gigabytes:g} GB: {verdict(is_met)}")


def run() -> None:
    timed_once("Pig for two", "prob", "pig_for_two.py", settings.size("goal=100", "goal=10"), 10, 8)
    timed_once("solitaire Yahtzee", "mean", "yahtzee_solitaire.py", settings.size("", "boxes=[6]"), 600, 8)
    pulls = settings.size(100, 5)
    report(f"two machines, {pulls} pulls", statesum("mean", RECORDS / "two_machines.py", f"pulls={pulls} {BEST}", 2))
    for decks in settings.size([1, 6], []):
        report(f"blackjack, decks={decks}", statesum("mean", RECORDS / "blackjack_shoe.py", f"decks={decks} {BEST}", 2))
