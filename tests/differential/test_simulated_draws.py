"""Each draw of a simulated run against the same one in CPython: they fall below its quartiles as often."""

import json
import statistics

import pytest

from program_under_test import statesum

HEADING = "import random\nimport numpy as np\nrng = np.random.default_rng(1)\n"
SAMPLES = 20_000

OF_RANDOM = [
    "random()", "gauss(2, 3)", "normalvariate(-1, 2)", "lognormvariate(1, 0.5)", "expovariate(4)", "expovariate(-1)",
    "triangular(0, 5, 1)", "triangular(3, 1)", "betavariate(2, 5)", "betavariate(0.1, 0.2)", "gammavariate(3, 2)",
    "gammavariate(0.3, 0.5)", "paretovariate(5)", "weibullvariate(3, 0.5)", "vonmisesvariate(1, 0.5)",
    "vonmisesvariate(3, 4)",
]  # fmt: skip

DRAWS = {"random": [f"random.{call}" for call in OF_RANDOM]}


def quartiles(draw):
    """With the share of draws that are at most each."""
    scope = {}
    exec(f"{HEADING}random.seed(1)\nnp.random.seed(1)\nvalues = [float({draw}) for _ in range({SAMPLES})]", scope)
    values = scope["values"]
    return [(cut, sum(value <= cut for value in values) / SAMPLES) for cut in statistics.quantiles(values)]


@pytest.mark.parametrize("library", DRAWS)
def test_a_simulated_draw_has_its_distribution(tmp_path, library):
    expected = [(draw, cut, share) for draw in DRAWS[library] for cut, share in quartiles(draw)]
    tests = ", ".join(f"{draw} <= {cut!r}" for draw, cut, _ in expected)
    (tmp_path / "m.py").write_text(f"{HEADING}def model():\n    return {tests}\n")

    done = statesum("mean", f"{tmp_path}/m.py:model", "--simulate", "--trials", 1000, "--seed", 1, "--json")
    assert done.returncode == 0, done.stderr
    for (draw, _, share), part in zip(expected, json.loads(done.stdout)["parts"], strict=True):
        assert float(part["estimate"]) == pytest.approx(share, abs=0.065), draw
