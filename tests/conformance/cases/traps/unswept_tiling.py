# A tiling that is drawn piece by piece weighs 1, so shares are divided by the number of tilings. Answers: CPython.
#> mean => 8/7
#> prob --outcome True => 1
#> mean --plain => 8/7
from random import randint

from statesum import tiling


def model():
    return tiling(2, 2, ["#", "##"]).count(1) * randint(0, 2)
