"""Starts the program alone or as several ranks, and kills it."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from program_under_test import PROGRAM, ROOT

POWER_GRID = "examples/power_grid.py"

# One machine, without a network.
MPIRUN = "mpirun --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo".split()
MPIRUN += "--mca pml ob1 --mca plm isolated --mca btl self,vader --mca btl_vader_single_copy_mechanism none".split()

needs_mpi = pytest.mark.skipif(
    not shutil.which("mpirun") or not (PROGRAM.parent / "statesum_mpi.so").exists(), reason="built without MPI"
)


def start(*words, ranks=1):
    launcher = [*MPIRUN, "-n", str(ranks)] if ranks > 1 else []
    command = [*launcher, PROGRAM, *map(str, words), "--threads", "1"]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **streams)


def finish(process):
    try:
        output, errors = process.communicate(timeout=120)
    finally:
        process.terminate()
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def answer(*words, ranks=1):
    done = finish(start(*words, ranks=ranks))
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.001)


def kill_a_rank(launcher):
    children = Path(f"/proc/{launcher.pid}/task/{launcher.pid}/children").read_text().split()
    os.kill(int(children[-1]), signal.SIGKILL)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
