# The name is the fault, and not that nothing draws.
#> count => exit 2 "statesum has no `gird`" "grid"
#> count :model => exit 2 "statesum has no such name" "grid"
from statesum import gird


def model():
    return gird(2, 2)
