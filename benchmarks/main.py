"""Runs the `run` function of each topic in cases/."""

import importlib
import sys
from pathlib import Path

from measure import print_heading


def main(wanted: list[str]) -> None:
    topics = sorted(path.stem for path in (Path(__file__).parent / "cases").glob("*.py"))
    if unknown := set(wanted) - set(topics):
        sys.exit(f"no topic {', '.join(sorted(unknown))}; the topics are {', '.join(topics)}")

    for topic in wanted or topics:
        print_heading(topic)
        importlib.import_module(f"cases.{topic}").run()


if __name__ == "__main__":
    main(sys.argv[1:])
