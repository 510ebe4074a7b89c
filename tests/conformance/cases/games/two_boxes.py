# Two rounds of a small Yahtzee, with a bonus that is read at the end. Answer: the whole tree of the game, in CPython.
#> mean --maximize => 455/64
#> mean --maximize --without patience => 455/64
from random import randint

from statesum import decide


def game():
    free, score, upper = [1, 2], 0, 0
    while free:
        dice = [randint(1, 2), randint(1, 2)]
        kept = decide([[], dice[:1], dice[1:], dice])
        dice = kept + [randint(1, 2) for _ in range(2 - len(kept))]
        box = decide(free)
        free.remove(box)
        score += box * dice.count(box)
        upper += dice.count(box)
    return score + (5 if upper >= 4 else 0)
