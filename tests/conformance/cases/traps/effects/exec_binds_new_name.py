# exec() and globals() can shadow a built-in. Source: every run, in CPython.
#> dist :model => {7: 1} or refused
import random
exec("def max(*a): return 7")
def model():
    return max(random.randint(0, 1), 0)
