# Pig for two: roll as often as you dare, but a 1 wipes out the turn's points. Does the first player win?
from random import randint

from statesum import decide


def pig(goal=100):
    scores, mover, turn = [0, 0], 0, 0
    while True:
        roll = randint(1, 6)
        turn = 0 if roll == 1 else turn + roll
        if scores[mover] + turn >= goal:
            return mover == 0
        if roll == 1 or decide(["roll", "hold"], player=mover) == "hold":
            scores[mover] += turn
            mover, turn = 1 - mover, 0
