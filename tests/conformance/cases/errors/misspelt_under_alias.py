# It must not pass for a file that draws nothing.
#> count => exit 2 "`gird`" "did you mean `grid`"
import statesum as ss


def model():
    return ss.gird(2, 2)
