# Days until an array loses data. Each day every disk may fail, and one failed disk may be rebuilt.
from random import binomialvariate, random


def disk_array(disks=8, spare=2, fail=1 / 1000, rebuild=1 / 2):
    down = days = 0
    while down <= spare:
        days += 1
        if down > 0 and random() < rebuild:
            down -= 1
        down += binomialvariate(disks - down, fail)
    return days
