"""Runs the examples of docs/python.md, and the notebook."""

import doctest
import os
import re
from pathlib import Path

import nbclient
import nbformat

import statesum
from program_under_test import ROOT


def test_the_api_page(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = ROOT / "docs" / "python.md"
    text = re.sub(r"^```.*$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "manual"}, page.name, str(page), 0)

    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def run(notebook, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(statesum.__file__).parent.parent), prepend=os.pathsep)
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_example_notebook(monkeypatch):
    outputs = run(nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4), monkeypatch)
    shown = [output.data for output in outputs if "data" in output]

    assert {"Fraction(63, 512)", "Fraction(21, 2)", "Fraction(27, 2)"} <= {data["text/plain"] for data in shown}
    assert any("<svg" in data.get("text/html", "") for data in shown)


def test_cells_with_magics_floats_and_errors(monkeypatch):
    cells = [
        "import statesum\np = 1 / 3",
        "%config Application.log_level = 30\nimport random\ndef coin():\n    return random.random() < p",
        "print(statesum.prob(coin))",
        "def faulty():\n    heads = coin()\n    return 1 // heads",
        "try:\n    statesum.mean(faulty)\nexcept statesum.ModelError as error:\n    print(error)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    chance, error = [output.text for output in run(notebook, monkeypatch) if output.get("name") == "stdout"]

    assert chance == "1/3\n"
    assert error.startswith("Cell In[4]:3:12: error:")


def test_the_cell_magic(monkeypatch):
    cells = [
        "import random\nimport statesum\np = 1 / 3\ndef coin():\n    return random.random() < p",
        "%%statesum\nheads = sum(coin() for _ in range(900))\nprint('heads:', heads)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    (shown,) = [output.data["text/plain"] for output in run(notebook, monkeypatch) if "data" in output]
    assert shown == "heads: 300  # mean of heads = 300"
