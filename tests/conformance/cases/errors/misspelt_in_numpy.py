# numpy's names come from its submodules, and one changed letter makes another word of a short one.
#> mean which=0 => exit 2 "did you mean `cumsum`"
#> mean which=1 => exit 2 "has no `sqrt`" "it has all, any"
import numpy as np


def model(which=0):
    rolls = np.random.randint(1, 7, size=2)
    return rolls.sqrt() if which else np.cumsun(rolls)
