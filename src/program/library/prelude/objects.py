"""Making instances, and their special methods."""


def _call(function, argument):
    return function(argument)


def _construct(kind, /, *arguments, **named):
    instance = _new(kind)
    initialize = _special(instance, "__init__")
    if initialize is not None:
        if initialize(instance, *arguments, **named) is not None:
            _raise("TypeError", "__init__ must not return a value")
    elif arguments or named:
        _raise("TypeError", "this class takes no arguments, since it has no __init__")
    return instance


def _use(instance, name, *arguments):
    method = _special(instance, name)
    if method is None:
        _raise("TypeError", f"this needs a method {name}, and the class has none")
    return method(instance, *arguments)


def _text_by(instance, name):
    if _special(instance, name) is None:
        _unsupported("the text of an instance whose class has no __repr__, since that holds its address")
    text = _use(instance, name)
    if _type(text) != "str":
        _raise("TypeError", f"{name} must give a string")
    return text


def _repr(instance):
    return _text_by(instance, "__repr__")


def _str(instance):
    return _text_by(instance, "__repr__" if _special(instance, "__str__") is None else "__str__")


def _format(instance):
    return _str(instance) if _special(instance, "__format__") is None else _use(instance, "__format__", "")


def _length(instance):
    length = _bare(_use(instance, "__len__"))
    if _type(length) not in ("int", "bool"):
        _raise("TypeError", "__len__ must give an integer")
    if length < 0:
        _raise("ValueError", "__len__ must not give a negative number")
    return length + 0


def _truth(instance):
    if _special(instance, "__bool__") is None:
        return _special(instance, "__len__") is None or _length(instance) != 0
    truth = _use(instance, "__bool__")
    if truth is not True and truth is not False:
        _raise("TypeError", "__bool__ must give True or False")
    return truth


def _has_truth(instance, wanted):
    return _truth(instance) == wanted


def _holds(instance, item, wanted):
    if _special(instance, "__contains__") is None and _special(instance, "__getitem__") is not None:
        _unsupported("`in` on an instance that has no __contains__")
    return bool(_use(instance, "__contains__", item)) == wanted


def _operate(left, right, sign, in_place, name, reflected):
    for each in (in_place, name):
        if _special(left, each) is not None:
            return _use(left, each, right)
    if _special(right, reflected) is None:
        _raise("TypeError", f"`{sign}` needs a method {name}, and the class has none")
    return _use(right, reflected, left)


def _compare(left, right, sign, name, reflected):
    for one, method, other in ((left, name, right), (right, reflected, left)):
        if _special(one, method) is not None:
            return _use(one, method, other)
        if sign == "!=" and _special(one, "__eq__") is not None:
            return not _use(one, "__eq__", other)
    if sign != "==" and sign != "!=":
        _raise("TypeError", f"`{sign}` needs a method {name}, and the class has none")
    return (left is right) == (sign == "==")
