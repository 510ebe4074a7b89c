# How many random coupons does it take to see all n kinds?
from random import randrange


def coupon_collector(n=10):
    seen = set()
    draws = 0
    while len(seen) < n:
        seen.add(randrange(n))
        draws += 1
    return draws
