# A format looks a key up, which a defaultdict then gains. Answers: CPython.
#> mean :by_map => 1/2 or refused
#> mean :by_index => 1/2 or refused
#> mean :by_translation => 1/2 or refused
from collections import defaultdict
from random import randrange


def by_map():
    seen = defaultdict(int)
    if randrange(2):
        "a{k}".format_map(seen)
    return len(seen)


def by_index():
    seen = defaultdict(int)
    if randrange(2):
        "a{0[k]}".format(seen)
    return len(seen)


def by_translation():
    seen = defaultdict(int)
    if randrange(2):
        "a".translate(seen)
    return len(seen)
