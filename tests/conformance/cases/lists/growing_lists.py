# A helper reads the end of a list that grows, by a slice or by its length. Answers: the wait for three equal tosses is 7.
#> mean :by_slice => 14
#> mean :by_length => 7
from random import choice


def wait(run):
    tosses = [choice("HT") for _ in range(run)]
    while tosses[-run:].count(tosses[-1]) != run:
        tosses.append(choice("HT"))
    return len(tosses)


def by_slice():
    return wait(3) + wait(3)


def by_length():
    tosses = [choice("HT"), choice("HT"), choice("HT")]
    while not tosses[len(tosses) - 1] == tosses[len(tosses) - 2] == tosses[len(tosses) - 3]:
        tosses.append(choice("HT"))
    return len(tosses)
