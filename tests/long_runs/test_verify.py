import shutil

import pytest

from launching import POWER_GRID
from program_under_test import ROOT, statesum


@pytest.mark.parametrize(
    ("command", "note"),
    [
        (f"prob {POWER_GRID} --without elimination", "verified by the machine, modulo"),
        (f"count {POWER_GRID} m=n=24", "verified by a sweep by columns, modulo"),
        (f"count {POWER_GRID} m=n=24 --mod 1000", "verified by a sweep by columns"),
        (f"count {POWER_GRID} m=n=33 --mod 10000000019 --memory 70M", "verified by a sweep by columns"),
        (f"prob {POWER_GRID} m=8 n=3000 --float", "verified by a sweep"),
        (f"recurrence {POWER_GRID} m=4 --in n", "40 terms"),
        (f"growth {POWER_GRID} m=6 --in n", "root of the recurrence"),
        (f"count {POWER_GRID} m=2 n=10**30 --mod 1000", "not verified"),
        ("marginals examples/kings.py n=5 --outcome True", "verified"),
        ("max examples/kings.py", "verified"),
        ("count examples/corner_to_corner_paths.py n=7", "verified by a sweep by columns"),
        ("dist examples/two_heads.py", "verified by the machine"),
        ("dist examples/ability_score.py --top 3 --without elimination", "verified by the machine"),
        ("count examples/independent_sets.py n=60", "verified by elimination, planned anew"),
        ("mean examples/die_rerolls.py --maximize --policy", "verified by the machine"),
        ("prob examples/knight.py k=40", "verified by the machine"),
    ],
)
def test_the_answer_stays_and_a_note_names_the_route(command, note):
    done = statesum(*command.split(), "--verify")
    assert done.returncode == 0 and note in done.stderr, done.stderr
    assert done.stdout == statesum(*command.split()).stdout


def checksum(block, total):
    whole = len(block) // 8 * 8
    words = [len(block), *(int.from_bytes(block[i : i + 8], "little") for i in range(0, whole, 8)), *block[whole:]]
    for word in words:
        product = (total ^ word) * 0x9E3779B97F4A7C15 % 2**64
        total = ((product << 29 | product >> 35) + 1) % 2**64
    return total


def forge(path, old, new):
    """Rewrites a checkpoint file as the manual describes it, with checksums that hold."""
    data = path.read_bytes()
    forged, total, data = data[:24], 0, data[24:]
    while data:
        size = int.from_bytes(data[:8], "little")
        block = data[8 : 8 + size].replace(old, new)
        total = checksum(block, total)
        forged += data[:8] + block + total.to_bytes(8, "little")
        data = data[16 + size :]
    path.write_bytes(forged)


def test_a_wrong_answer_fails_loudly(tmp_path):
    words = ["count", POWER_GRID, "m=n=5", "--quiet", "--checkpoint", tmp_path]
    assert statesum(*words).stdout == "55447\n"
    forge(next(tmp_path.glob("answer-*")), b"55447", b"55448")
    assert statesum(*words).stdout == "55448\n"

    done = statesum(*words, "--verify")
    assert (done.returncode, done.stdout) == (1, "")
    assert "--verify has failed" in done.stderr and "55447" in done.stderr


def test_the_answer_that_an_earlier_release_saved_is_worked_out_again(tmp_path):
    stored = ROOT / "tests" / "long_runs" / "version_1"
    shutil.copytree(stored / "answer", tmp_path / "saved")
    forge(next((tmp_path / "saved").glob("answer-*")), b"5/7", b"4/7")

    done = statesum("marginals", "models.py:squares", "m=n=2", "--checkpoint", tmp_path / "saved", cwd=stored)
    assert "5/7" in done.stdout and "4/7" not in done.stdout
