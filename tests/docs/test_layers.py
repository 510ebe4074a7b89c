"""Includes and imports run one way: among the layers, among the rooms of a layer, and among modules."""

import ast
import graphlib
import re
from pathlib import PurePosixPath

import pytest

from program_under_test import ROOT

ROW = re.compile(r"^\| `(\w+)/` \|.*\| (.*) \|$", re.MULTILINE)
INCLUDE = re.compile(r'^#include "(\w+/[\w/]+)\.h"', re.MULTILINE)

# The rooms of each layer, from the bottom up. A room includes only itself and those before it.
# "." is the layer's own folder, which is the only room of a layer that is not listed.
ROOMS = {
    "base": ["platform", "."],
    "engine": [".", "clock"],
    "chain": ["linear", "paths", "decisions"],
    "sweep": ["rules", "symmetry", "steps", "general", "circuits", "split", "."],
    "program": [
        "values",
        "containers",
        "grids",
        "bytecode",
        "operations",
        "cards",
        "undecided",
        "library/builtins",
        "library",
        "analysis",
        "optimizer",
        "compiler",
        "machine",
        "rewrites",
        "model",
    ],
    "process": [
        "states",
        "steps",
        "shortcuts",
        "explore",
        "tables",
        "sums",
        "games",
        "endless",
        "explain",
        "sampling",
        ".",
    ],
    "lattice": ["terms", "paths", "tracer", "planning", "graphs", ".", "lengths"],
    "script": ["values", "trials", "estimates", "output", "."],
    "questions": ["answers", "routes", "checks", "."],
    "report": [".", "svg"],
    "cli": ["console", "data", "."],
}


def includes_by_module():
    """A module is a header and the source of the same name, such as `chain/paths/cycle`."""
    modules = {}
    for path in sorted((ROOT / "src").glob("**/*.[ch]*")):
        module = PurePosixPath(path.relative_to(ROOT / "src").with_suffix("").as_posix())
        included = {PurePosixPath(name) for name in INCLUDE.findall(path.read_text(encoding="utf-8"))}
        modules.setdefault(module, set()).update(included - {module})
    return modules


def layer_of(module):
    return module.parts[0]


def room_of(module):
    return str(module.parent.relative_to(layer_of(module)))


def imports_of(path):
    """The package's modules that a file imports, wherever the statement stands."""
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(filter(None, ["statesum" if node.level else None, node.module]))
            names.update(f"{package}.{alias.name}" for alias in node.names)
    return {name.split(".")[1] for name in names if name.startswith("statesum.")}


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return " -> ".join(map(str, reversed(error.args[1])))
    return None


MODULES = includes_by_module()


def test_each_layer_includes_only_what_lies_below_it():
    allowed = {}
    for folder, below in ROW.findall((ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")):
        allowed[folder] = {folder}.union(*(allowed[name] for name in below.split(", ") if name != "nothing"))
    allowed["report"] = {"report", "statesum"}
    allowed["mpi"] = {"mpi"}
    allowed["cli"] = {"cli", "mpi", *allowed["report"]}

    for module, included in MODULES.items():
        assert set(map(layer_of, included)) <= allowed[layer_of(module)], module


@pytest.mark.parametrize("layer", sorted(set(map(layer_of, MODULES))))
def test_each_room_includes_only_the_rooms_before_it(layer):
    rooms = ROOMS.get(layer, ["."])
    modules = [module for module in MODULES if layer_of(module) == layer]
    assert set(map(room_of, modules)) == set(rooms)

    for module in modules:
        allowed = rooms[: rooms.index(room_of(module)) + 1]
        assert [other for other in MODULES[module] if layer_of(other) == layer and room_of(other) not in allowed] == []


def test_no_modules_include_each_other_in_a_circle():
    assert circle_in(MODULES) is None


def test_no_python_modules_import_each_other_in_a_circle():
    imports = {path.stem: imports_of(path) for path in (ROOT / "python" / "statesum").glob("*.py")}
    assert any(imports.values())
    assert circle_in(imports) is None


def test_a_circle_is_found_and_named():
    assert circle_in({"a": {"b"}, "b": {"c"}, "c": set()}) is None
    assert circle_in({"a": {"b"}, "b": {"c"}, "c": {"a"}}) == "a -> b -> c -> a"
