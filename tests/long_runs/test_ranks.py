import pytest

from launching import POWER_GRID, answer, finish, kill_a_rank, needs_mpi, start, wait_until

pytestmark = needs_mpi

# The first vector takes 98 MB, and the second 128 MB in 32-bit lanes.
TOO_LARGE = ["count", POWER_GRID, "m=35", "n=35", "--mod", "2305843009213693951", "--quiet"]
TOO_LARGE_IN_NARROW_LANES = ["count", POWER_GRID, "m=37", "n=37", "--mod", "1000000007", "--quiet"]
SMALL_MEMORY = ["--memory", "110M"]


@pytest.mark.parametrize("ranks", [2, 3])
@pytest.mark.parametrize(
    "words",
    [
        ["count", POWER_GRID, "m=n=22"],
        ["count", POWER_GRID, "m=1..4", "n=1..5"],
        ["count", POWER_GRID, "m=n=25..27", "--bfile"],
        ["dist", "examples/two_heads.py", "run=1..4", "--top", "3", "--json"],
    ],
)
def test_ranks_print_what_one_process_prints(ranks, words):
    assert answer(*words, ranks=ranks) == answer(*words)


@pytest.mark.parametrize("ranks", [2, 3])
@pytest.mark.parametrize("words", [TOO_LARGE, TOO_LARGE_IN_NARROW_LANES])
def test_a_vector_that_no_rank_can_hold_is_sharded(ranks, words):
    alone = finish(start(*words, *SMALL_MEMORY))
    assert alone.returncode == 3 and "memory" in alone.stderr
    assert answer(*words, *SMALL_MEMORY, ranks=ranks) == answer(*words)


@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 1)])
def test_a_job_that_loses_a_rank_fails_and_resumes_with_any_number(tmp_path, before, after):
    saving = ["--checkpoint", tmp_path, "--checkpoint-every", "0"]
    job = start(*TOO_LARGE, *SMALL_MEMORY, *saving, ranks=before)
    wait_until(lambda: any(tmp_path.glob("head-*.saved")), job)
    kill_a_rank(job)
    killed = finish(job)
    assert killed.returncode != 0 and not killed.stdout

    memory = SMALL_MEMORY if after > 1 else []
    assert answer(*TOO_LARGE, *memory, "--checkpoint", tmp_path, ranks=after) == answer(*TOO_LARGE)
    assert not any(tmp_path.glob("head-*"))


def test_an_error_is_printed_once_and_keeps_its_status():
    done = finish(start("count", POWER_GRID, "m=1..-1:-1", ranks=3))
    assert done.returncode == 2
    assert done.stderr.count("error:") == 1 and done.stdout.count("power_grid") == 2
