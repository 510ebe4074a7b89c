"""Prints measurements, with each ratio beside its target."""

import statistics
from dataclasses import dataclass

import settings
from answers import agree, answer
from measure import Command, Failure, Result, Run, measure

faults: list[str] = []  # the rows where statesum gave no answer, or the answers differ


@dataclass(frozen=True)
class SpeedUp:
    ratio: float
    at_least: bool = False  # the rival was stopped, so the true ratio is larger

    def beside(self, target: float | None) -> str:
        text = f"{'>' if self.at_least else ''}{self.ratio:.3f}x".rjust(12)
        if target is None:
            return text
        missed = "unknown" if self.at_least else "MISSED"
        return f"{text}{target:>7.3g}x  {verdict(self.ratio >= target, missed)}"


def verdict(met: bool, otherwise: str = "MISSED") -> str:
    if settings.quick:
        return "not judged"
    return "met" if met else otherwise


def print_heading(topic: str) -> None:
    print(f"\n{topic:<52}{'statesum':>11}{'memory':>10}   {'against':<24}{'its time':>11}{'speed-up':>12}{'target':>8}")


def note(text: str) -> None:
    print(f"    {text}", flush=True)


def print_row(title: str, result: Result, rest: str = "") -> None:
    if isinstance(result, Failure):
        faults.append(title)
        cells = result.reason
    else:
        cells = f"{result.seconds:>9.3f} s{result.peak_bytes / 2**20:>7.0f} MB"
    print(f"  {title:<50}{cells}   {rest}".rstrip(), flush=True)


def report(title: str, command: Command) -> None:
    print_row(title, measure(command)[0])


def print_comparison(
    title: str, ours: Result, name: str, theirs: Result, target: float | None = None, tolerance: float = 0
) -> SpeedUp | None:
    """Answers that differ give no ratio."""
    speed_up = None
    if isinstance(theirs, Failure):
        cells = theirs.reason
        if isinstance(ours, Run) and theirs.limit:
            speed_up = SpeedUp(theirs.limit / ours.seconds, at_least=True)
            cells = f"{f'>{theirs.limit:g}':>9} s{speed_up.beside(target)}  (passed the limit; answer unchecked)"
    elif isinstance(ours, Failure):
        cells = f"{theirs.seconds:>9.3f} s"
    elif agree(answer(ours.output), answer(theirs.output), tolerance):
        speed_up = SpeedUp(theirs.seconds / ours.seconds)
        cells = f"{theirs.seconds:>9.3f} s{speed_up.beside(target)}"
    else:
        faults.append(title)
        cells = f"DISAGREES: it says {answer(theirs.output)}, and statesum {answer(ours.output)}"
    print_row(title, ours, f"{name:<24}{cells}")
    return speed_up


def compare(
    title: str, ours: Command, name: str, theirs: Command, target: float | None = None, tolerance: float = 0
) -> SpeedUp | None:
    """Times the two in alternation, so that a noisy machine hits both alike."""
    our_result, their_result = measure(ours, theirs)
    return print_comparison(title, our_result, name, their_result, target, tolerance)


def print_geometric_mean(speed_ups: list[SpeedUp | None], target: float) -> None:
    known = [speed_up for speed_up in speed_ups if speed_up]
    if len(known) < len(speed_ups):
        note(f"no geometric mean: {len(speed_ups) - len(known)} of {len(speed_ups)} rows have no ratio")
        return
    mean = SpeedUp(statistics.geometric_mean(each.ratio for each in known), any(each.at_least for each in known))
    print(f"  {'geometric mean':<109}{mean.beside(target)}", flush=True)
