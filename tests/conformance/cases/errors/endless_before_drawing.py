# A loop of plain arithmetic obeys the limit, also before the first draw. Answer: exit status 3.
#> mean :idle --timeout 0.2 => exit 3 "no answer within the time limit" "endless_before_drawing.py:"
from random import randint


def idle():
    position = 0
    while abs(position) < 3:
        position = 0
    return randint(1, 6)
