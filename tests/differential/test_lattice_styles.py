"""One kind of rule written in many styles: each must mean what it does in CPython, and most must be swept."""

import json
import re
from pathlib import Path

import pytest

from compare import agrees, check, reference
from program_under_test import statesum

STYLES = Path(__file__).parent / "models" / "styles.py"

# The styles that docs/lattices.md lists as not swept, each with a word of the line that `explain` must name.
IN_THE_WAY = {
    "run_lengths": "groupby",
    "list_of_places": "combinations",
    "counter_of_cells": "Counter",
    "row_sums_rise": "sorted",
}


@pytest.mark.parametrize("name", re.findall(r"^def (\w+)", STYLES.read_text(), re.MULTILINE))
def test_style(name):
    model, _ = reference.load(STYLES.read_bytes(), name, {"m": 3, "n": 2}, "")
    wanted = check.enumerated(reference.every_run(model, lambda: False), ["dist"])

    done = statesum("dist", f"{STYLES}:{name}", "m=3", "n=2", "--json")
    assert done.returncode == 0, done.stderr
    assert agrees(json.loads(done.stdout), wanted, ["dist"])
    method = statesum("explain", f"{STYLES}:{name}", "m=6", "n=4").stdout
    if name in IN_THE_WAY:
        assert re.search(rf"cannot be swept because of line \d+, `.*{IN_THE_WAY[name]}", method), method
    else:
        assert "In the way" not in method
