"""Runs the `run` function of each topic in cases/."""

import argparse
import importlib
import sys
from pathlib import Path

import settings
from table import faults, print_heading


def main() -> None:
    topics = sorted(path.stem for path in (Path(__file__).parent / "cases").glob("*.py"))
    parser = argparse.ArgumentParser(prog="benchmarks/run", description="Measures statesum beside its rivals.")
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"{', '.join(topics)}; default: all")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to check that everything runs and agrees")
    parser.add_argument(
        "--limit", type=float, default=settings.time_limit, metavar="SECONDS", help="for one run; default: %(default)g"
    )
    parser.add_argument(
        "--patience",
        type=float,
        default=settings.patience,
        metavar="SECONDS",
        help="how long each side is repeated; default: %(default)g",
    )
    options = parser.parse_intermixed_args()
    if unknown := set(options.topics) - set(topics):
        parser.error(f"no topic {', '.join(sorted(unknown))}; the topics are {', '.join(topics)}")
    if not 0 < options.limit <= 10**6:
        parser.error("--limit must be above 0, and at most 1000000")
    if not 0 < options.patience <= 10**6:
        parser.error("--patience must be above 0, and at most 1000000")
    settings.quick, settings.time_limit, settings.patience = options.quick, options.limit, options.patience

    for topic in options.topics or topics:
        print_heading(topic)
        importlib.import_module(f"cases.{topic}").run()
    if faults:
        sys.exit(f"\nno answer from statesum, or answers that differ: {'; '.join(faults)}")


if __name__ == "__main__":
    main()
