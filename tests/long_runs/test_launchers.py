"""What the environment must say before the program takes itself for one of several ranks."""

import os
import shutil
import subprocess

import pytest

from launching import MPIRUN, POWER_GRID, needs_mpi
from program_under_test import PROGRAM, ROOT

QUESTION = ["count", POWER_GRID, "--quiet"]


@pytest.fixture(scope="module")
def without_mpi(tmp_path_factory):
    """The program, with no module for MPI beside it."""
    return shutil.copy(PROGRAM, tmp_path_factory.mktemp("bin"))


def ask(*command, **variables):
    environment = {**os.environ, **variables}
    return subprocess.run([*command, *QUESTION], cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    "variables",
    [
        {"PMIX_RANK": "0"},
        {"PMIX_RANK": "3"},
        {"PMIX_RANK": "0", "SLURM_STEP_NUM_TASKS": "1"},
        {"SLURM_STEP_NUM_TASKS": "4"},
    ],
)
def test_a_process_that_may_be_alone_answers(without_mpi, variables):
    for program in (PROGRAM, without_mpi):
        done = ask(program, **variables)
        assert (done.returncode, done.stdout, done.stderr) == (0, "63\n", "")


@pytest.mark.parametrize("variables", [{"PMI_SIZE": "2"}, {"PMIX_RANK": "0", "SLURM_STEP_NUM_TASKS": "2"}])
def test_several_ranks_need_the_module(without_mpi, variables):
    done = ask(without_mpi, **variables)
    assert done.returncode == 2 and "built without MPI" in done.stderr


@needs_mpi
def test_a_pmix_launcher_need_not_announce_the_size(without_mpi):
    launcher = [*MPIRUN, "-n", "2", "env", "-u", "OMPI_COMM_WORLD_SIZE"]
    assert ask(*launcher, PROGRAM).stdout == "63\n"
    assert ask(*launcher, without_mpi).stdout == "63\n63\n"
