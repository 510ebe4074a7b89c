# A length may be printed, compared, passed on and given at the top level. Answers: by hand; each pass adds 1/2.
#> mean :printed n=10**30 => 500000000000000000000000000000
#> mean :compared n=10**18 => 500000000000000007
#> mean :compared n=699..702 => 699/2, 350, 715/2, 358
#> mean :from_the_top GAMES=10**30 => 1000000000000000000000000000001/2
#> recurrence :printed --in n --of mean => [2 -1] from 3
from random import randint

GAMES = 5
ROUNDS = GAMES + 1


def printed(n=3):
    wins = 0
    for _ in range(n):
        wins += randint(0, 1)
    title = f"{n:,} games, with a share of {wins / n:.3f}"
    print(title, n, "%d" % n, wins / n)
    return wins


def compared(n=3):
    bonus = 7 if n > 700 else 0
    return bonus + sum(randint(0, 1) for _ in range(n))


def from_the_top():
    wins = 0
    for _ in range(ROUNDS):
        wins += randint(0, 1)
    return wins
