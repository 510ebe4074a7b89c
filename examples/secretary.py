# Pass over some candidates, then hire the first who beats them all. Is that the best one?
from random import shuffle


def secretary(n=100, skip=37):
    quality = list(range(n))
    shuffle(quality)
    bar = max(quality[:skip])
    for candidate in quality[skip:]:
        if candidate > bar:
            return candidate == n - 1
    return False
