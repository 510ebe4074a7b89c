# Roll a die up to three times and be paid the face you stop on: what is the game worth?
from random import randint

from statesum import decide


def die_rerolls(rolls=3):
    for _ in range(rolls - 1):
        face = randint(1, 6)
        if decide(["stop", "roll again"]) == "stop":
            return face
    return randint(1, 6)
