"""The rest of deque's methods are in C++."""


def extendleft(self, iterable, /):
    for item in tuple(iterable):
        self.appendleft(item)
