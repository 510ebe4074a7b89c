"""Includes run one way, as the table in docs/architecture.md says."""

import re

from program_under_test import ROOT

ROW = re.compile(r"^\| `(\w+)/` \|.*\| (.*) \|$", re.MULTILINE)


def test_each_folder_includes_only_what_lies_below_it():
    allowed = {}
    for folder, below in ROW.findall((ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")):
        allowed[folder] = {folder}.union(*(allowed[name] for name in below.split(", ") if name != "nothing"))
    allowed["report"] = {"report", "statesum"}
    allowed["mpi"] = {"mpi"}
    allowed["cli"] = {"cli", "mpi", *allowed["report"]}

    for path in (ROOT / "src").glob("**/*.[ch]*"):
        included = set(re.findall(r'#include "(\w+)/', path.read_text(encoding="utf-8")))
        assert included <= allowed[path.relative_to(ROOT / "src").parts[0]], path
