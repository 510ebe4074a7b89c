# Does the first player win Pig when both play best? Answers: separate value iteration; Neller and Presser, "Optimal Play of the Dice Game Pig", give 0.5306.
#> prob --maximize --float => ~0.530592725274
from random import randint

from statesum import decide


def pig_for_two(goal=100):
    scores, mover = [0, 0], 0
    while True:
        turn = 0
        while True:
            roll = randint(1, 6)
            if roll == 1:
                break
            turn += roll
            if scores[mover] + turn >= goal:
                return mover == 0
            if decide(["roll", "hold"], player=mover) == "hold":
                scores[mover] += turn
                break
        mover = 1 - mover
