"""The command line that the generators of hostile programs share."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable


def seeds_parser(description: str | None, count: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("count", type=int, nargs="?", default=count, help="how many programs")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int)
    return parser


def seeds_of(args: argparse.Namespace) -> range:
    return range(args.start, args.start + args.count)


def listed(verdicts: Counter[str]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())


def run_seeds(
    description: str | None, count: int, compare: Callable[[range, int | None], Counter[str]], failures: Iterable[str]
) -> int:
    """Compares the seeds that the command line asks for, and gives the exit status."""
    args = seeds_parser(description, count).parse_args()
    verdicts = compare(seeds_of(args), args.jobs)
    print(listed(verdicts))
    return 1 if any(verdicts[verdict] for verdict in failures) else 0
