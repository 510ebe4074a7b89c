# Rolls in which face i never comes more than roll_max[i] times running (LeetCode 1223).
from random import randrange


def dice_runs(n=3, roll_max=(1, 1, 1, 2, 2, 3)):
    last, streak = None, 0
    for _ in range(n):
        face = randrange(6)
        streak = streak + 1 if face == last else 1
        last = face
        if streak > roll_max[face]:
            return False
    return True
