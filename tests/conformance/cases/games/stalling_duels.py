# Two players who may pass. Answers: by hand.
#> prob :last_coin --maximize => 0
#> prob :last_coin coins=4 --maximize => 0
#> prob :last_coin coins=1 --maximize => 1
#> mean :last_coin --maximize => exit 2 "gives in"
#> prob :shootout --maximize => 3/5
#> prob :shootout --maximize --float => 3/5
#> mean :shootout --maximize => 3/5
#> mean :long_or_short --maximize => inf
#> mean :long_or_short --minimize => 1
from random import randint

from statesum import decide


def last_coin(coins=3):
    """Whoever takes the last coin wins. A player who would lose passes, and an endless game is no success."""
    mover = 0
    while True:
        coins -= decide([take for take in (0, 1, 2) if take <= coins], player=mover)
        if coins == 0:
            return mover == 0
        mover = 1 - mover


def shootout():
    """Each shot hits one time in three, so nobody gains by holding fire."""
    mover = 0
    while decide(["wait", "shoot"], player=mover) == "wait" or randint(1, 3) > 1:
        mover = 1 - mover
    return mover == 0


def long_or_short():
    """Player 1 picks the length of a round, but only player 0 can end the game."""
    days = 1
    while decide(["stop", "go on"]) == "go on":
        days += decide([1, 2], player=1)
    return days
