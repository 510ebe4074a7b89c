"""The text of a wide draw, read from the left; see undecided/numerals.h."""


def _characters(text):
    return _each(text[:])


def _each(rest):
    while rest:
        yield _take(rest)


def _list(text):
    return [character for character in text]


def _set(text):
    return {character for character in text}


def _count(text, wanted):
    count = 0
    for character in text:
        count += character == wanted
    return count


def _holds(text, wanted, answer):
    """The tail is the longest end of what has been read that the wanted text begins with."""
    tail = ""
    for character in text:
        if tail == wanted:
            return answer
        tail = "".join((tail, character))
        while not wanted.startswith(tail):
            tail = tail[1:]
    return (tail == wanted) == answer


def _divmod(number, divisor):
    return number // divisor, number % divisor


def _bit_count(number):
    return bin(number).count("1")
