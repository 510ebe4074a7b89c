"""`tests/differential/lattices.py 5000` runs more models, and `--first SEED` others."""

from lattices import compare_lattices
from program_under_test import PROGRAM


def test_random_lattices_mean_what_they_do_in_cpython():
    verdicts = compare_lattices(str(PROGRAM), range(200))
    assert verdicts["disagreed"] == 0
    assert verdicts["agreed on an answer"] > 120 and verdicts["agreed on a fault"] > 5


def test_a_shortened_grid_gives_what_the_whole_one_does():
    verdicts = compare_lattices(str(PROGRAM), range(40), long=True)
    assert verdicts["disagreed"] == 0
    assert verdicts["agreed on an answer"] > 20
