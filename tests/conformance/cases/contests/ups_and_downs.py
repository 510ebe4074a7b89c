# Permutations that rise and fall as a string of signs says. Answers: AtCoder EDPC T, a table over the rank of the last item.
#> count :ups_and_downs "signs='<><'" => 5
#> count :by_rank "signs='<><'" => 5
#> count :by_rank --mod 1000000007 => 37476288
from random import randint, shuffle

SIGNS = "".join("<>"[i * i * 7 % 11 % 2] for i in range(2999))


def ups_and_downs(signs=SIGNS):
    p = list(range(len(signs) + 1))
    shuffle(p)
    return all((p[i] < p[i + 1]) == (sign == "<") for i, sign in enumerate(signs))


def by_rank(signs=SIGNS):
    rank = 0
    for i, sign in enumerate(signs):
        rank = randint(rank + 1, i + 1) if sign == "<" else randint(0, rank)
    return True
