from fractions import Fraction

import pytest

import statesum
from statesum._scripts import run_cell

SCRIPT = """import random, sys
sides = 6
top = int(input())
print(sys.argv[1], sum(random.randint(1, sides) > top for _ in range(1000)) / 1000)
"""


def test_a_script_takes_input_arguments_and_parameters(tmp_path):
    (tmp_path / "s.py").write_text(SCRIPT)
    output = statesum.run(tmp_path / "s.py", {"sides": 8}, input=["5"], arguments=["share"])
    (estimate,) = output.estimates
    assert output.text == "5\nshare 3/8\n"
    assert (estimate.value, estimate.kind, estimate.line) == (Fraction(3, 8), "mean", 4)


def test_an_error_keeps_the_output(tmp_path):
    (tmp_path / "s.py").write_text("print('begun')\n" + SCRIPT)
    with pytest.raises(statesum.ModelError, match="`input=`") as raised:
        statesum.run(tmp_path / "s.py")
    assert (raised.value.output.text, raised.value.line) == ("begun\n", 4)

    with pytest.raises(TypeError, match="list of strings"):
        statesum.run(tmp_path / "s.py", input="5")


def test_a_simulated_estimate_is_marked(tmp_path):
    (tmp_path / "s.py").write_text("import random\nprint(sum(random.gauss(0, 1) for _ in range(100)))\n")
    with pytest.warns(statesum.Note, match="simulated"):
        (estimate,) = statesum.run(tmp_path / "s.py", trials=100, seed=1).estimates
    assert isinstance(estimate.value, statesum.Estimate)


def test_a_cell_reads_the_namespace_and_leaves_it_alone():
    namespace = {"random": __import__("random"), "faces": [1, 2, 6], "total": 5, "rolls": object()}
    cell = "rolls = 300\nfaces.append(7)\nfor _ in range(rolls):\n    total += random.choice(faces)\ntotal"
    (estimate,) = run_cell("timeout=10", cell, namespace).estimates
    assert (estimate.value, estimate.line) == (1205, 6)
    assert (namespace["faces"], namespace["total"]) == ([1, 2, 6], 5)
