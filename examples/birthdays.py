# Two people in a room share a birthday.
import random


def shared_birthday(people=23):
    birthdays = [random.randint(1, 365) for _ in range(people)]
    return len(set(birthdays)) < len(birthdays)
