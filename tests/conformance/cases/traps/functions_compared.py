# Python compares functions and bound methods by identity. Answers: by hand.
#> prob :made_twice => 1/2 or refused
#> mean :in_a_loop => 2 or refused
#> prob :methods => 0 or refused
#> mean :made_once => 3/2
from random import choice, randint

from statesum import grid


def make():
    return lambda: 0


def made_twice():
    rules = [make(), make()]
    return rules[randint(0, 1)] == rules[0]


def in_a_loop():
    return len({lambda: 0 for _ in range(2)})


def methods():
    return grid(1, 1).cells == grid(1, 1).cells


def made_once():
    def stay():
        return 0

    prizes = {stay: 1, make: 2}
    pick = choice([stay, make])
    return prizes[pick] * (pick == pick)
