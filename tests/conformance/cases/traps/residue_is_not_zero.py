# A weight that is a multiple of the modulus is divided by one that is too. Answers: 1/20000, 1/400 and 25/36.
#> total :moving_end --mod 10007 => 6433
#> prob :stays --mod 101 --without patience,elimination => 25
#> prob :no_inverse --mod 3 --without patience,elimination => exit 2 "25/36" "no inverse"
from random import randint

from statesum import require


def moving_end():
    x = randint(0, 19999) + randint(0, 19999)
    require(x < 20000)
    return randint(0, x) == 0


def stays():
    x = 0 if randint(0, 399) < 303 else 1
    while x < 1:
        x += randint(0, 303)
    return x == 2


def no_inverse():
    x = randint(0, 3)
    if x < 3:
        x = 0
    while x < 3:
        x += randint(0, 3)
    return x == 3
