# A generator runs after the call's other arguments are worked out. Source: every run, in CPython.
#> dist :model => {[1]: 1/2; [1, 2]: 1/2}
import random
def model():
    it = iter([0, 1, 2, 3])
    return sorted((next(it) for _ in range(1 + random.randint(0, 1))), reverse=next(it))
