# A draw that is only compared is still a whole number. Answer: one of the two options is an int.
#> prob => 1/2 or refused
from random import choice, randrange


def model():
    return isinstance(choice([0.5, randrange(7)]), int)
