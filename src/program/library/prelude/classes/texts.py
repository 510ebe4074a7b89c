"""Text of instances, and of containers that hold them."""

from objects import _use


def _text_by(instance, name, *arguments):
    if _special(instance, name) is None:
        _unsupported("the text of an instance whose class has no __repr__, since that holds its address")
    text = _plain(_use(instance, name, *arguments))
    if _type(text) != "str":
        _raise("TypeError", f"{name} must give a string")
    return text


def _listed(items):
    return ", ".join([repr(item) for item in items])


def _repr(value):
    kind = _type(value)
    if kind == "instance":
        return _text_by(value, "__repr__")
    if kind == "list":
        return f"[{_listed(value)}]"
    if kind == "tuple":
        return f"({_listed(value)}{',' if len(value) == 1 else ''})"
    if kind in ("set", "frozenset"):
        return f"{{{_listed(value)}}}" if kind == "set" else f"frozenset({{{_listed(value)}}})"
    if kind == "deque":
        return f"deque([{_listed(value)}]{'' if value.maxlen is None else f', maxlen={value.maxlen}'})"
    if kind == "dict":
        return "{" + ", ".join([f"{key!r}: {item!r}" for key, item in value.items()]) + "}"
    _unsupported(f"writing this {kind} as text")


def _str(value):
    return _repr(value) if _special(value, "__str__") is None else _text_by(value, "__str__")


def _format(value, spec):
    if _special(value, "__format__") is not None:
        return _text_by(value, "__format__", spec)
    if spec:
        _raise("TypeError", "this takes no format, since it has no __format__")
    return _str(value)


def _percent(pattern, values):
    """Fills in one field at a time."""
    values = _plain(values) if _type(_plain(values)) == "tuple" else values
    rest = list(values) if _type(values) == "tuple" else [values]
    text = ""
    while (start := pattern.find("%")) >= 0:
        end = start + 1
        while pattern[end : end + 1] in tuple("0123456789.+- #"):
            end += 1
        letter = pattern[end : end + 1]
        if letter in ("", "(", "*", "a", "l", "h", "L") or (letter != "%" and not rest):
            _unsupported("this `%` format with an instance among its values")
        text += pattern[:start] + ("%" if letter == "%" else _one_field(pattern[start:end], letter, rest.pop(0)))
        pattern = pattern[end + 1 :]
    if rest:
        _unsupported("a `%` format that leaves an instance or other values over")
    return text + pattern


def _one_field(flags, letter, value):
    if letter in "sr":
        return (flags + "s") % (str(value) if letter == "s" else repr(value))
    if _may_hold_instances(_plain(value)):
        _unsupported(f"`%{letter}` of an instance")
    return (flags + letter) % (_plain(value),)


def _braces(pattern, positional, named):
    text = ""
    automatic = 0
    while pattern:
        if pattern[:2] in ("{{", "}}") or pattern[0] not in "{}":
            text += pattern[0]
            pattern = pattern[2 if pattern[0] in "{}" else 1 :]
            continue
        field, closer, rest = pattern[1:].partition("}")
        head, _, spec = field.partition(":")
        path, _, conversion = head.partition("!")
        if pattern[0] == "}" or not closer or "{" in field or "[" in path or conversion not in ("", "r", "s"):
            _unsupported("this format() with an instance among its values")
        name, *attributes = path.split(".")
        if name and not name.isdigit():
            value = named[name]
        else:
            value = positional[int(name) if name else automatic]
            automatic += not name
        for attribute in attributes:
            value = getattr(value, attribute)
        text += format(repr(value) if conversion == "r" else str(value) if conversion else value, spec)
        pattern = rest
    return text
