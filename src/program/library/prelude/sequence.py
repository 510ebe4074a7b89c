"""The methods that lists and deques share."""


def clear(self):
    self._replace()
