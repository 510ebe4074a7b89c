# Targets are assigned from left to right, so the last value stays. Answer: the mean of a die.
#> mean => 7/2
from random import randint


def repeated_target():
    face, face = 0, randint(1, 6)
    return face
