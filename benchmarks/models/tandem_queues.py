# Jobs pass through two queues, and arrive faster than they leave. How many ticks until the first queue is full?
from random import randrange


def tandem_queues(room=400):
    first = second = ticks = 0
    while first < room:
        ticks += 1
        event = randrange(7)
        if event < 3:
            first += 1
        elif event < 5:
            if first > 0 and second < room:
                first, second = first - 1, second + 1
        elif second > 0:
            second -= 1
    return ticks
