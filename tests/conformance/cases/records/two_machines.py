# One of two machines pays two times in three, and the other one time in three. The player sees only the winnings, and
# remembers. Answers: backward induction on the evidence.
#> mean --maximize --float => ~65.16830994
from random import random, randrange

from statesum import decide


def two_machines(pulls=100):
    good = randrange(2)
    wins = 0
    for _ in range(pulls):
        machine = decide([0, 1], sees=wins)
        wins += random() < (2 / 3 if machine == good else 1 / 3)
    return wins
