# Blackjack to 7 from a shoe of eight cards. Answer: the whole tree of the game, in CPython.
#> mean --maximize => 23/504
#> mean --maximize --without blurring => 23/504
from random import shuffle

from statesum import decide


def game():
    shoe = [1, 1, 2, 2, 3, 3, 4, 4]
    shuffle(shoe)
    player, dealer = [shoe.pop()], [shoe.pop()]
    while sum(player) < 7 and decide(["stand", "hit"], sees=(tuple(player), dealer[0])) == "hit":
        player.append(shoe.pop())
    if sum(player) > 7:
        return -1
    while sum(dealer) < 5:
        dealer.append(shoe.pop())
    return 1 if sum(dealer) > 7 else (sum(player) > sum(dealer)) - (sum(player) < sum(dealer))
