"""One kind of rule written in many styles: each must be swept, and mean what it does in CPython."""

import json
import re
from pathlib import Path

import pytest

from compare import agrees, check, reference
from program_under_test import statesum

STYLES = Path(__file__).parent / "models" / "styles.py"


@pytest.mark.parametrize("name", re.findall(r"^def (\w+)", STYLES.read_text(), re.MULTILINE))
def test_style(name):
    model, _ = reference.load(STYLES.read_bytes(), name, {"m": 3, "n": 2}, "")
    wanted = check.enumerated(reference.every_run(model, lambda: False), ["dist"])

    done = statesum("dist", f"{STYLES}:{name}", "m=3", "n=2", "--json")
    assert done.returncode == 0, done.stderr
    assert agrees(json.loads(done.stdout), wanted, ["dist"])
    assert "In the way" not in statesum("explain", f"{STYLES}:{name}", "m=6", "n=4").stdout
