"""`tests/differential/compare.py 20000` runs more programs, and `--first SEED` others."""

from compare import compare
from program_under_test import PROGRAM


def test_random_programs_mean_what_they_do_in_cpython():
    verdicts = compare(str(PROGRAM), range(300))
    assert verdicts["disagreed"] == 0
    assert verdicts["agreed on an answer"] > 200 and verdicts["agreed on a fault"] > 5
