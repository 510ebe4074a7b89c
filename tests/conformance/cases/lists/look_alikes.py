# What a value that is not yet decided must not be taken for. Answers by counting.
#> prob :named_card => 3/52
#> prob :equal_texts => 0
#> mean :mirrored => 5/3
from random import randint, sample, shuffle


def named_card():
    deck = [(rank, suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    shuffle(deck)
    return "As" in [f"{rank}{suit}" for rank, suit in deck[:3]]


def equal_texts():
    texts = [f"{x}" for x in sample(range(30), 4)]
    return texts[0] == texts[1] or texts[2] == texts[3]


def mirrored():
    items = []
    for _ in range(10):
        x = randint(0, 2)
        items.append(x)
        if x == 0:
            items = items[:-1] + [None]
    return sum(items[i] == items[9 - i] for i in range(5))
