"""The methods of strings that follow from the others."""


def format(self, /, *positional, **named):
    return self._format(positional, named)


def isupper(self):
    return self == self.upper() != self.lower()


def islower(self):
    return self == self.lower() != self.upper()


def capitalize(self):
    return self[:1].upper() + self[1:].lower()


def swapcase(self):
    return "".join(letter.lower() if letter.isupper() else letter.upper() for letter in self)


def title(self):
    return "".join(letter.lower() if before.isalpha() else letter.upper() for before, letter in zip(" " + self, self))


def _expect_text(value):
    if _type(value) != "str":
        _raise("TypeError", f"a str is needed here, not a {_type(value)}")
    return value


def _filling(fill, count):
    if len(_expect_text(fill)) != 1:
        _raise("TypeError", "the fill must be one character")
    return fill * count


def removeprefix(self, prefix, /):
    return self[len(prefix) :] if self.startswith(_expect_text(prefix)) else self


def removesuffix(self, suffix, /):
    return self[: len(self) - len(suffix)] if self.endswith(_expect_text(suffix)) else self


def partition(self, separator, /):
    parts = self.split(_expect_text(separator), 1)
    return (parts[0], separator, parts[1]) if len(parts) == 2 else (self, "", "")


def rpartition(self, separator, /):
    return tuple(part[::-1] for part in self[::-1].partition(separator[::-1])[::-1])


def rsplit(self, sep=None, maxsplit=-1):
    return [part[::-1] for part in self[::-1].split(sep and sep[::-1], maxsplit)[::-1]]


def splitlines(self):
    for end in ("\r\n", *"\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        self = self.replace(end, "\n")
    lines = self.split("\n")
    return lines if lines[-1] else lines[:-1]


def ljust(self, width, fill=" ", /):
    return self + _filling(fill, width - len(self))


def rjust(self, width, fill=" ", /):
    return _filling(fill, width - len(self)) + self


def center(self, width, fill=" ", /):
    room = max(width - len(self), 0)
    before = room // 2 + (room & width & 1)
    return _filling(fill, before) + self + _filling(fill, room - before)


def zfill(self, width, /):
    sign = self[:1] if self[:1] in ("+", "-") else ""
    return sign + self[len(sign) :].rjust(width - len(sign), "0")
