"""The command line that the generators of hostile programs share."""

import argparse
from collections import Counter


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
