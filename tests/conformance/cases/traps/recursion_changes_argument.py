# A recursion that changes the list that it is given cannot be remembered by its arguments. Answers: CPython.
#> mean :derangements => 265
#> mean :leaves => 233/2
from random import randint


def place(row, used):
    if row == len(used):
        return 1
    ways = 0
    for column in range(len(used)):
        if not used[column] and column != row:
            used[column] = True
            ways += place(row + 1, used)
            used[column] = False
    return ways


def derangements():
    return place(0, [False] * 6) + randint(0, 0)


def visit(n, seen):
    if n < 2:
        seen.append(n)
        return
    visit(n - 1, seen)
    visit(n - 2, seen)


def leaves():
    seen = []
    visit(randint(10, 11), seen)
    return len(seen)
