# The print raises for n = 91..100. Source: CPython.
#> mean n=100..500:100 => exit 2 "IndexError"
from random import randint
def model(n=5):
    w = 0
    for _ in range(n):
        w += randint(0, 1)
    print(f"{100 - n}"[1])
    return w
