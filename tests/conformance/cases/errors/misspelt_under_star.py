# It must not pass for a file that draws nothing.
#> count => exit 2 "`gird`" "did you mean `grid`"
from statesum import *


def model():
    return gird(2, 2)
