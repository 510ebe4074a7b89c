import random
import resource
import shutil
import time

import pytest

from launching import POWER_GRID, answer, contents, finish, start, wait_until
from program_under_test import ROOT, statesum

STORED = ROOT / "tests" / "long_runs" / "version_1"
TORUS = "tests/differential/models/sampled.py:torus"

# Each with a kind of file that it saves on its way.
RUNS = {
    "split, exact": ("head", ["count", POWER_GRID, "m=n=24"]),
    "split, weighted": ("head", ["prob", POWER_GRID, "m=22", "n=41", "p=1/3", "--mod", "1000000007"]),
    "split, reflected": ("head", ["count", POWER_GRID, "m=25", "n=200", "--mod", "1000000007"]),
    "split, folded": ("head", ["count", POWER_GRID, "m=n=30", "--mod", "1000000007"]),
    "split, in floats": ("head", ["prob", POWER_GRID, "m=24", "n=200", "--float"]),
    "split, with connections": ("head", ["count", "examples/corner_to_corner_paths.py", "n=13"]),
    "split, with a symmetry": ("head", ["count", "benchmarks/models/three_colors.py", "n=19"]),
    "connections": ("frontier", ["count", "examples/corner_to_corner_paths.py", "n=11", "--sweep", "general"]),
    "distribution": ("frontier", ["dist", "examples/kings.py", "n=14", "--counts"]),
    "extreme": ("frontier", ["max", "examples/kings.py", "n=18"]),
    "torus": ("pieces", ["count", TORUS, "side=14", "--sweep", "general"]),
    "range": ("answer", ["count", POWER_GRID, "m=n=14..22"]),
}


def saving(folder):
    return ["--checkpoint", folder, "--checkpoint-every", "0"]


def kill_after_a_save(folder, kind, words):
    process = start(*words, *saving(folder))
    wait_until(lambda: any(folder.glob(f"{kind}-*.saved")), process)
    process.kill()
    finish(process)


@pytest.mark.parametrize("name", RUNS)
def test_a_run_that_is_killed_at_random_moments_gives_the_same_answer(tmp_path, name):
    kind, words = RUNS[name]
    began = time.monotonic()
    expected = answer(*words)
    seconds = time.monotonic() - began

    kill_after_a_save(tmp_path, kind, words)
    moments = random.Random(name)
    for _ in range(5):
        process = start(*words, *saving(tmp_path))
        time.sleep(moments.uniform(0.1, 0.6) * seconds)
        process.kill()
        assert finish(process).returncode in (0, -9)

    assert answer(*words, *saving(tmp_path)) == expected
    assert answer(*words, *saving(tmp_path)) == expected
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.parametrize(
    ("words", "part"),
    [
        (["count", POWER_GRID, "m=n=4"], "parameters"),
        (["count", POWER_GRID, "m=n=3..4"], "parameters"),
        (["prob", POWER_GRID, "m=n=3"], "question"),
        (["count", POWER_GRID, "m=n=3", "--mod", "7"], "options"),
        (["count", "examples/painting.py", "m=n=3"], "model"),
    ],
)
def test_a_foreign_checkpoint_is_refused_and_kept(tmp_path, words, part):
    answer("count", POWER_GRID, "m=n=3", *saving(tmp_path))
    before = contents(tmp_path)
    done = statesum(*words, *saving(tmp_path))
    assert done.returncode == 2 and f"differs in its {part}" in done.stderr
    assert contents(tmp_path) == before


def test_an_edited_model_is_foreign(tmp_path):
    model = tmp_path / "m.py"
    for faces, status in [(6, 0), (8, 2)]:
        model.write_text(f"from random import randint\ndef die():\n    return randint(1, {faces})\n")
        assert statesum("mean", model, *saving(tmp_path / "saved")).returncode == status


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.partial").write_text("mine")
    for place in (tmp_path, tmp_path / "thesis.partial"):
        assert statesum("count", POWER_GRID, *saving(place)).returncode == 2
    assert contents(tmp_path) == {"thesis.partial": b"mine"}


def stored_runs():
    return sorted(path.stem for path in STORED.glob("*.command"))


def unpack(name, folder):
    shutil.copytree(STORED / name, folder)
    command, expected = (STORED / f"{name}.command").read_text().split("\n", 1)
    return command.split(), expected


@pytest.mark.parametrize("name", stored_runs())
def test_checkpoints_of_version_1_resume(tmp_path, name):
    words, expected = unpack(name, tmp_path / "saved")
    assert statesum(*words, *saving(tmp_path / "saved"), cwd=STORED).stdout == expected


DAMAGE = {
    "flipped": lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    "cut": lambda data: data[: len(data) // 2],
    "longer": lambda data: data + b"\0",
    "empty": lambda data: b"",
    "later version": lambda data: data[:16] + b"\x63" + data[17:],
}


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("name", stored_runs())
def test_damage_to_any_file_is_reported(tmp_path, name, how):
    """So this also shows that every stored file is still read."""
    folder = tmp_path / "saved"
    words, _ = unpack(name, folder)
    for path in sorted(folder.iterdir()):
        path.write_bytes(DAMAGE[how](path.read_bytes()))
        damaged = path.read_bytes()
        done = statesum(*words, *saving(folder), cwd=STORED)
        assert done.returncode == 2 and path.name in done.stderr, done
        assert path.read_bytes() == damaged

        shutil.rmtree(folder)
        unpack(name, folder)


def test_a_full_disk_loses_nothing(tmp_path):
    words = ["count", POWER_GRID, "m=24", "n=101", "--mod", "1000000007"]
    kill_after_a_save(tmp_path, "head", words)
    before = {name: data for name, data in contents(tmp_path).items() if name.endswith(".saved")}

    done = statesum(
        *words, *saving(tmp_path), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    )
    assert done.returncode == 3 and "cannot save" in done.stderr
    assert contents(tmp_path) == before
    assert answer(*words, *saving(tmp_path)) == answer(*words)
