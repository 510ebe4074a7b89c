# A wide draw is compared in some runs, and calculated with in others. Answers: by hand.
#> mean :only_small_ones => 21/1000
#> mean :read_at_once => 3
#> count :between => 299
from random import randint, randrange


def only_small_ones():
    ticket = randint(1, 1000)
    return ticket if ticket <= 6 else 0


def read_at_once():
    tickets = [randrange(700)]
    return tickets[0] % 7 if randint(0, 1) else 3


def between():
    ticket = randint(1, 10**9)
    return 100.5 < ticket <= 400 and ticket != 222
