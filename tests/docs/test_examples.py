"""Runs the `$ statesum ...` lines of the manual from the project's root, and compares what they print.

An example's output is the lines up to the next `$` or the end of its block. Notes and errors count as output.
`...` stands for any text, and on a line of its own for any lines. A picture that an example plots into
docs/pictures/ must come out as the one that is kept there.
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
def test_example(command, output, tmp_path):
    # A stand-in for the root, so that the files that an example writes do not land in the project.
    for folder in ("benchmarks", "examples", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / "docs" / "pictures").mkdir(parents=True)

    done = statesum(*shlex.split(command, comments=True), cwd=tmp_path, stderr=subprocess.STDOUT)
    assert done.returncode == 0 or "error:" in output, done.stdout
    assert not output.strip() or re.fullmatch(as_pattern(output), done.stdout), done.stdout
    for picture in tmp_path.glob("docs/pictures/*"):
        assert picture.read_bytes() == (ROOT / picture.relative_to(tmp_path)).read_bytes()


@pytest.mark.parametrize("pattern", ["examples/*.py", "docs/pictures/*"])
def test_every_model_and_picture_is_in_some_example(pattern):
    commands = "\n".join(example.values[0] for example in examples())
    assert [path.name for path in ROOT.glob(pattern) if str(path.relative_to(ROOT)) not in commands] == []


def test_the_tutorial_shows_the_file_that_it_runs():
    code = (ROOT / "examples" / "duel.py").read_text(encoding="utf-8").split("\n", 1)[1]
    assert code in (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
