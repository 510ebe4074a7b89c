# A counter whose steps outgrow a machine word. Answers: the first head comes at flip k with chance 2**-k.
#> mean => 2000000000000000000
#> dist => exit 3 "`paid` would have to be followed past"
from random import randint


def huge_steps():
    paid = 10**18
    while randint(0, 1):
        paid += 10**18
    return paid
