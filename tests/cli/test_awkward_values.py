"""Values and names that must not crash the program, or spoil its JSON."""

import json
import os
import subprocess

import pytest

from program_under_test import PROGRAM

NESTED = """
import random
def nest():
    v = ()
    for _ in range(100_000):
        v = {wrapped}
    return v
def model():
    a, b = nest(), nest()
    random.randint(0, 1)
    return {use}
"""


@pytest.mark.parametrize("wrapped", ["(v, True)", "[v]", "frozenset([v])"])
@pytest.mark.parametrize("use", ["a", "str(a)", "a == b", "[a, 1] < [b[0], 1]", "len({a, (b,)})", "a + 1"])
def test_a_deep_value_is_answered_or_refused(run, folder, wrapped, use):
    (folder / "deep.py").write_text(NESTED.replace("{wrapped}", wrapped).replace("{use}", use))
    done = run("dist", "deep.py:model", "--memory", "1G", "--timeout", "10")
    assert done.returncode in (0, 2) or (done.returncode == 3 and "deep" in done.stderr), done.stderr


def test_json_is_utf8_whatever_the_names_and_outcomes(tmp_path):
    path = os.fsencode(tmp_path) + b"/caf\xe9.py"
    with open(path, "w", encoding="utf-8") as file:
        file.write("import random\ndef model(mark='é'):\n    return random.choice([chr(0xD800), mark])\n")

    for question in ("dist", "explain"):
        done = subprocess.run([PROGRAM, question, path, "--json"], capture_output=True, check=True)
        answer = json.loads(done.stdout.decode("utf-8"))
        if question == "dist":
            assert {entry["outcome"] for entry in answer["outcomes"]} == {repr("\ud800"), "'é'"}
