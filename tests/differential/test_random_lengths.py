"""`tests/differential/lengths.py 1000` runs more models, and `--first SEED` others."""

from lengths import TEMPLATES, compare_lengths
from program_under_test import PROGRAM


def test_lengths_give_what_they_do_one_by_one():
    verdicts = compare_lengths(str(PROGRAM), range(len(TEMPLATES)))
    assert verdicts["disagreed"] == 0
    assert verdicts["has a recurrence"] > 10 and verdicts["has no recurrence"] > 10
