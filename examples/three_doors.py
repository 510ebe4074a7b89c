# The guest picks door 0, and the host opens another with a goat. Which door should the guest take?
from random import choice, randrange

from statesum import decide


def three_doors():
    car = randrange(3)
    opened = choice([door for door in (1, 2) if door != car])
    return decide([door for door in range(3) if door != opened], sees=opened) == car
