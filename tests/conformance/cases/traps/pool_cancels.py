# A sum in which the cards or the dice cancel. Answers: by symmetry.
#> mean :red_share => 1/2
#> mean :share_of_dice --without patience,racing => 1/2
#> prob :bonus --without patience,racing => 5/18
from random import randint, sample


def red_share():
    red = black = 0
    for card in sample(range(52), 13):
        is_red = card < 26
        red += is_red
        black += 1 - is_red
    return red / (red + black)


def share_of_dice():
    dice = [randint(0, 2) for _ in range(4)]
    up = sum(dice)
    down = sum(2 - die for die in dice)
    return up / (up + down)


def bonus():
    hand = sample([0, 0, 0, 0, 1, 1, 1, 1, 1], 1)
    total = sum(hand)
    with_bonus = sum(hand) + randint(0, 1)
    return total > 0 and with_bonus - total == 1
