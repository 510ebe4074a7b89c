# Listing an iterator obeys the time limit, long before the list is too large. Answer: exit status 3.
#> mean :listed --timeout 0.1 => exit 3 "no answer within the time limit" "endless_list.py:"
from random import randint


def listed():
    return len(list(iter(range(2**64)))) + randint(1, 6)
