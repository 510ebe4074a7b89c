# A printed power or quotient of the length cannot raise. Source: the chain on three residues.
#> recurrence --in n --of prob => [3/2 -3/4 1/4]
from random import randint
def model(n=5):
    w = 0
    for _ in range(n):
        w = (w + randint(0, 1)) % 3
    print(n, 2**n, n // 2)
    return w == 0
