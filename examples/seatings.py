# In how many ways can n guests take seats, if nobody takes their own or the next?
from random import randrange


def seatings(n=18):
    taken = set()
    for guest in range(n):
        seat = randrange(n)
        if seat in taken or seat in (guest, (guest + 1) % n):
            return False
        taken.add(seat)
    return True
