# `remove` takes the first of two equal lists, and a later change tells which is left. Answer: enumeration.
#> prob :model => 1/2
from random import sample


A = [0]
B = [0]


def model():
    M = [A if x > 1 else B for x in sample(range(4), 2)]
    M.remove([0])
    A.append(1)
    return sum(len(x) for x in M) == 2
