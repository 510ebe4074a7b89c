# A script as people write them, with no function: does it pay to switch doors?
import random

games = 1_000_000
wins = 0
for _ in range(games):
    car = random.randint(1, 3)
    pick = random.randint(1, 3)
    opened = random.choice([door for door in (1, 2, 3) if door != car and door != pick])
    switched = 6 - pick - opened
    if switched == car:
        wins += 1

print(f"switching wins {wins / games:.1%} of the time")
