# A list that grows before the first draw, changes after it, and is read in order. Answers: by hand.
#> mean => 83/2
from random import randint


def built_before():
    digits = [4]
    digits.append(1)
    if randint(0, 1):
        digits[1] = 2
    return 10 * digits[0] + digits[1]
