# A script with a histogram, a mean and a ratio: bet on sixes, and roll three dice.
import random
import statistics
from collections import Counter


def gain():
    sixes = [random.randint(1, 6) for _ in range(3)].count(6)
    return sixes or -1


gains = [gain() for _ in range(100_000)]
for amount, times in sorted(Counter(gains).items()):
    print(f"{amount:+d}: {times / len(gains):6.2%}")

print("average:", round(statistics.mean(gains), 3))
wins = [amount for amount in gains if amount > 0]
print("average win:", sum(wins) / len(wins))
