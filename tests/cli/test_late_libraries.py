"""The program loads its large libraries only when a question needs them."""

import os
import re
import subprocess

import pytest

from program_under_test import PROGRAM

pytestmark = pytest.mark.skipif(b"statesum_bind" not in PROGRAM.read_bytes(), reason="this build links them all")


def loaded_by(run, command):
    done = run(*command.split(), "--quiet", env={**os.environ, "LD_DEBUG": "files"})
    assert done.returncode == 0
    return done.stdout.splitlines()[0], set(re.findall(r"file=lib(flint|tbb|amd)\.so", done.stderr))


def test_a_small_exact_question_loads_none(run):
    assert loaded_by(run, "prob m.py:six m=3") == ("1/216", set())


def test_bounds_load_flint(run):
    answer, libraries = loaded_by(run, "prob m.py:six n=8 --float")
    assert (answer, libraries) == ("0.125", {"flint"})


def test_a_library_that_cannot_be_loaded_is_named(run, folder):
    headers = subprocess.run(["objdump", "-p", PROGRAM], capture_output=True, text=True, check=True).stdout
    if "RPATH" in headers:
        pytest.skip("the program's own path comes first")
    for name in set(re.findall(rb"libflint[-a-z]*\.so[.0-9]*", PROGRAM.read_bytes())):
        (folder / name.decode()).write_text("this is no library")

    done = run("prob", "m.py:six", "--float", env={**os.environ, "LD_LIBRARY_PATH": str(folder)})
    assert (done.returncode, done.stdout) == (3, "")
    assert "cannot load a library" in done.stderr and "libflint" in done.stderr


def test_loading_does_not_count_against_the_memory_limit(run):
    assert run("prob", "m.py:six", "n=8", "--float", "--memory", "2M", "--quiet").stdout == "0.125\n"
