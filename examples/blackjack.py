# What is a hand of blackjack worth with the best hits and stands? The shoe is endless, and the dealer stands on 17.
from random import choice

from statesum import decide

CARDS = [min(rank, 10) for rank in range(1, 14)]


def deal(total=0, soft=False):
    """A soft hand has an ace that counts as 11."""
    card = choice(CARDS)
    total += card
    if card == 1 and total <= 11:
        return total + 10, True
    return (total - 10, False) if soft and total > 21 else (total, soft)


def blackjack():
    dealer, dealer_soft = deal()
    total, soft = deal(*deal())
    while total < 21 and decide(["stand", "hit"]) == "hit":
        total, soft = deal(total, soft)
    if total > 21:
        return -1
    while dealer < 17:
        dealer, dealer_soft = deal(dealer, dealer_soft)
    return 1 if dealer > 21 else (total > dealer) - (total < dealer)
