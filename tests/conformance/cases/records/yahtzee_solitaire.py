# What is a whole game of solitaire Yahtzee worth with best play? Answers: separate backward induction; Verhoeff and Glenn each give 254.5896.
#> mean "boxes=[6, 'house', 'yahtzee']" --maximize --float => ~34.491204843
#> mean boxes=[1,2,3,4,5,6] --maximize --float => ~71.951529734
#> mean --maximize --float => ~254.589609482
from itertools import combinations
from random import randint

from statesum import decide

BOXES = (1, 2, 3, 4, 5, 6, "three", "four", "house", "small", "large", "yahtzee", "chance")


def points(box, dice, joker):
    most = max(dice.count(face) for face in dice)
    if box in range(1, 7):
        return box * dice.count(box)
    if box == "house":
        return 25 if joker or (most == 3 and len(set(dice)) == 2) else 0
    if box in ("small", "large"):
        length = 4 if box == "small" else 5
        made = any(all(low + i in dice for i in range(length)) for low in dice)
        return 10 * (length - 1) if joker or made else 0
    if box == "yahtzee":
        return 50 if most == 5 else 0
    return sum(dice) if most >= {"three": 3, "four": 4, "chance": 1}[box] else 0


def yahtzee_solitaire(boxes=BOXES):
    free, score, upper, bonus_on = list(boxes), 0, 0, False
    while free:
        dice = sorted(randint(1, 6) for _ in range(5))
        for _ in range(2):
            kept = decide([part for size in range(6) for part in combinations(dice, size)])
            dice = sorted(list(kept) + [randint(1, 6) for _ in range(5 - len(kept))])
        five_alike = dice[0] == dice[4]
        joker = five_alike and "yahtzee" not in free and dice[0] not in free
        box = decide(free)
        free.remove(box)
        gained = points(box, dice, joker)
        score += gained + (100 if five_alike and bonus_on else 0)
        if box in range(1, 7):
            upper += gained
        if box == "yahtzee":
            bonus_on = five_alike
    return score + (35 if upper >= 63 else 0)
