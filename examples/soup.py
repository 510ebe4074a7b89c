# Soup A runs out first, with a tie worth a half (LeetCode 808).
from random import choice

SERVINGS = [(100, 0), (75, 25), (50, 50), (25, 75)]


def soup(n=100):
    a = b = n
    while a > 0 and b > 0:
        pour_a, pour_b = choice(SERVINGS)
        a -= pour_a
        b -= pour_b
    if a <= 0 and b <= 0:
        return 0.5
    return 1 if a <= 0 else 0
