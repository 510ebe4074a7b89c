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

OF_NUMPY = [
    "normal(2, 3)", "normal([0, 5], 1, (2, 2))[1, 1]", "standard_normal()", "exponential(4)", "lognormal(1, 0.5)",
    "beta(2, 5)", "gamma(3, 2)", "triangular(0, 1, 5)", "poisson(3)", "poisson(1000)", "chisquare(3)", "standard_t(3)",
    "laplace(1, 2)", "weibull(2)", "pareto(3)", "logistic(1, 2)", "gumbel(1, 2)", "rayleigh(2)", "standard_cauchy()",
    "dirichlet([1, 2, 3])[1]", "binomial(10**6, 0.3)", "binomial(40, 0.9)", "geometric(0.01)",
    "negative_binomial(2.5, 0.3)", "hypergeometric(20, 30, 10)", "multinomial(100, [0.2, 0.3, 0.5])[1]",
]  # fmt: skip

DRAWS = {
    "random": [f"random.{call}" for call in OF_RANDOM],
    "numpy": [f"np.random.{call}" for call in ["randn()", "ranf()", *OF_NUMPY[::2]]],
    "functions": [
        "np.histogram(rng.normal(size=5), 3)[0].sum()",
        "np.sin(np.pi * rng.random())",
        "np.std(rng.random(3))",
    ],
    "generator": [f"rng.{call}" for call in OF_NUMPY[1::2]],
}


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
