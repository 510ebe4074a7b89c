# Two fighters trade blows, the hero first. The last two lines estimate the hero's chance in the usual way.
from random import randint


def duel(hero=12, troll=15):
    rounds = 0
    while hero > 0 and troll > 0:
        rounds += 1
        if randint(1, 20) >= 8:
            troll -= randint(1, 8)
        if troll > 0 and randint(1, 20) >= 11:
            hero -= randint(1, 6)
    return hero > 0


if __name__ == "__main__":
    print(sum(duel() for _ in range(100_000)) / 100_000)
