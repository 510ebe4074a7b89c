# A loop that draws nothing has a limit too, and a range is summed without listing it.
# Answers: the walk visits each of three places in turn; n (n - 1) / 2, and the same in steps.
#> prob :round_trip n=inf => 1/3
#> prob :settles n=inf => 1
#> mean :long_sum stop=10**12 => 499999999999500000000000
#> mean :long_sum start=10 stop=-5 step=-4 => 16
#> mean :long_sum start=3 stop=3 => 0
from random import choice, randint


def round_trip(n=3):
    place = randint(0, 1)
    for _ in range(n):
        place = (place + 1) % 3
    return place == 0


def settles(n=3):
    x = randint(1, 100)
    for _ in range(n):
        x = x // 2
    return x == 0


def long_sum(start=0, stop=4, step=1):
    return sum(range(start, stop, step), choice([-1, 1]))
