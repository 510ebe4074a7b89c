"""Runs the `$ statesum ...` lines of the manual from the project's root, and compares what they print.

An example's output is the lines up to the next `$` or the end of its block. Notes and errors count as output.
`...` stands for any text, and on a line of its own for any lines.
"""

import re
import shlex
import subprocess

import pytest

from program_under_test import ROOT, statesum

EXAMPLE = re.compile(r"^\$ (?:statesum|scripts/run) (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def examples():
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]:
        for command, output in EXAMPLE.findall(page.read_text(encoding="utf-8")):
            yield pytest.param(command, output, id=f"{page.name}: {command}")


def as_pattern(output):
    lines = output.strip("\n").splitlines()
    return "".join(
        r"(?:.*\n)*" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in lines
    )


@pytest.mark.parametrize(("command", "output"), list(examples()))
def test_example(command, output):
    done = statesum(*shlex.split(command, comments=True), stderr=subprocess.STDOUT)
    assert done.returncode == 0 or "error:" in output, done.stdout
    assert not output.strip() or re.fullmatch(as_pattern(output), done.stdout), done.stdout
