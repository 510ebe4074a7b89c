# Draw 1 to max_points until the score reaches k; it ends at n or less (LeetCode 837).
from random import randint


def new_21(n=21, k=17, max_points=10):
    score = 0
    while score < k:
        score += randint(1, max_points)
    return score <= n
