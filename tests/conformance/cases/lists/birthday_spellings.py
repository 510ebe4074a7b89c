# Ways to look for a shared birthday. Answers: 1 - 365! / (342! 365^23), and for the pairs C(23, 2) / 365.
#> prob :by_table --float => ~0.507297234324
#> prob :by_sorting --float => ~0.507297234324
#> prob :by_pairs --float => ~0.507297234324
#> prob :by_tails --float => ~0.507297234324
#> mean :pairs_by_table => 253/365
from random import randint, randrange


def by_table():
    days = [0] * 366
    for _ in range(23):
        days[randint(1, 365)] += 1
    return max(days) > 1


def by_sorting():
    days = sorted([randrange(365) for _ in range(23)])
    for i in range(len(days) - 1):
        if days[i] == days[i + 1]:
            return True
    return False


def by_pairs():
    days = [randrange(365) for _ in range(23)]
    return any(days[i] == days[j] for i in range(23) for j in range(i + 1, 23))


def by_tails():
    days = [randrange(365) for _ in range(23)]
    return any(days[i] in days[i + 1 :] for i in range(23))


def pairs_by_table():
    days = [0] * 365
    pairs = 0
    for _ in range(23):
        day = randrange(365)
        pairs += days[day]
        days[day] += 1
    return pairs
