"""The methods of lists that call the model."""


def sort(self, *, key=None, reverse=False):
    self._replace(sorted(self, key=key, reverse=reverse))


def _extend(self, generator, result=None):
    for item in generator:
        self.append(item)
    return result
