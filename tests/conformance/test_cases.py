"""Every `#>` line of the folders that the program covers."""

import shlex
from pathlib import Path

import pytest

import check
from program_under_test import PROGRAM

CASES = Path(__file__).parent / "cases"
FOLDERS = [
    "classics",
    "python",
    "finite",
    "errors",
    "files",
    "loops",
    "decisions",
    "grids",
    "connectivity",
    "sequences",
    "scripts",
    "traps",
]


@pytest.mark.parametrize(
    ("path", "asked", "wanted"),
    [
        pytest.param(path, asked, wanted, id=f"{path.relative_to(CASES)}:{line}")
        for path, line, asked, wanted in check.cases([CASES / folder for folder in FOLDERS])
    ],
)
def test_case(path, asked, wanted):
    assert check.check_program(str(PROGRAM), path, shlex.split(asked), wanted, seconds=120).startswith("passed")
