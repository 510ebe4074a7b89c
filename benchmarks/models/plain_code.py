"""Code that draws nothing, as the tables and helpers around a model do. CPython runs `plain_code.py NAME SIZE`."""

import sys
from functools import cache


def sieve(n=3_000_000):
    is_prime = [True] * n
    count = 0
    for number in range(2, n):
        if is_prime[number]:
            count += 1
            for multiple in range(number * number, n, number):
                is_prime[multiple] = False
    return count


def edit_distance(n=1500):
    first = [i * i % 7 for i in range(n)]
    second = [i * i * i % 5 for i in range(n)]
    row = list(range(n + 1))
    for i, a in enumerate(first):
        last, row = row, [i + 1]
        for j, b in enumerate(second):
            row.append(min(last[j] + (a != b), last[j + 1] + 1, row[-1] + 1))
    return row[-1]


def collatz(n=300_000):
    lengths = {1: 1}
    for start in range(2, n):
        number, steps = start, 0
        while number not in lengths:
            number = 3 * number + 1 if number % 2 else number // 2
            steps += 1
        lengths[start] = lengths[number] + steps
    return max(lengths.values())


def queens(n=10):
    def place(row, columns, rising, falling):
        if row == n:
            return 1
        ways = 0
        for column in range(n):
            if not (columns >> column & 1 or rising >> (row + column) & 1 or falling >> (row - column + n) & 1):
                ways += place(
                    row + 1, columns | 1 << column, rising | 1 << (row + column), falling | 1 << (row - column + n)
                )
        return ways

    return place(0, 0, 0, 0)


def cached_game(n=2000):
    values = [i * i * 7919 % 1009 for i in range(n)]

    @cache
    def lead(low, high):
        if low > high:
            return 0
        return max(values[low] - lead(low + 1, high), values[high] - lead(low, high - 1))

    return lead(0, n - 1)


if __name__ == "__main__":
    sys.setrecursionlimit(10**5)
    print(globals()[sys.argv[1]](int(sys.argv[2])))
