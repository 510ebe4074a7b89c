# Does a bridge hand have 15 to 17 high-card points and a balanced shape?
from random import sample

POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
DECK = [(rank, suit) for suit in "SHDC" for rank in "AKQJT98765432"]


def bridge_hand():
    hand = sample(DECK, 13)
    points = sum(POINTS.get(rank, 0) for rank, _ in hand)
    shape = sorted(sum(suit == each for _, suit in hand) for each in "SHDC")
    return 15 <= points <= 17 and shape in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
