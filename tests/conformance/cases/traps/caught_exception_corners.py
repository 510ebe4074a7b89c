# The model catches an exception that Python does not raise there. Source: CPython with numpy.
#> mean :big_chr => 2 or refused
#> mean :empty_mask => 0 or refused
from random import randint
import numpy as np
def big_chr():
    try: chr(2**40 + randint(0, 1))
    except ValueError: return 1
    except OverflowError: return 2
def empty_mask():  # numpy accepts an empty boolean mask on any array
    try: np.array([randint(0, 1)])[np.array([], dtype=bool)]
    except IndexError: return 1
    return 0
