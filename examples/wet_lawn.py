# A Bayesian network. The lawn is wet: did it rain?
from random import random

from statesum import require


def wet_lawn():
    cloudy = random() < 0.5
    rain = random() < (0.8 if cloudy else 0.2)
    sprinkler = random() < (0.1 if cloudy else 0.5)
    require(random() < [0, 0.9, 0.99][rain + sprinkler])
    return rain
