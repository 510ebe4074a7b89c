"""Making instances, their attributes, and their special methods."""


def _call(function, argument):
    return function(argument)


def _call_and_keep(function, instance, name):
    value = function(instance)
    _put(instance, name, value)
    return value


def _call_attribute(owner, name, /, *arguments, **named):
    return _get_attribute(owner, name)(*arguments, **named)


def _call_instance(instance, /, *arguments, **named):
    return _needed(instance, "__call__")(instance, *arguments, **named)


def _construct(kind, /, *arguments, **named):
    maker = _inherited(kind, "__make_instance__")
    if maker is not None:
        return maker(kind, arguments, named)
    instance = _new(kind)
    initialize = _special(instance, "__init__")
    if initialize is None:
        _expect_no_arguments(instance, *arguments, **named)
    elif initialize(instance, *arguments, **named) is not None:
        _raise("TypeError", "__init__ must not return a value")
    return instance


def _construct_carefully(kind, arguments, named):
    """For a class that may be abstract, or whose instances are records."""
    if abstract := _own(kind, "<abstract>"):
        _raise("TypeError", f"{kind.__name__} cannot have instances, since `{abstract[0]}` is abstract")
    instance = _new(kind)
    if (_special(instance, "__init__") or _expect_no_arguments)(instance, *arguments, **named) is not None:
        _raise("TypeError", "__init__ must not return a value")
    shape = _own(kind, "<shape>")
    return instance if shape is None else _seal(instance, shape)


def _expect_no_arguments(instance, /, *arguments, **named):
    if arguments or named:
        _raise("TypeError", "this class takes no arguments, since it has no __init__")


def _built_in_attribute(owner, name):
    """What no class of the owner's defines."""
    is_class = _type(owner) == "class"
    if name == "__class__" and not is_class:
        return _class_of(owner)
    if name == "__init__":
        return _expect_no_arguments if is_class else lambda *rest, **named: _expect_no_arguments(owner, *rest, **named)
    if is_class and name in ("__name__", "__qualname__"):
        return _class_name(owner) if name == "__qualname__" else _class_name(owner).split(".")[-1]
    if is_class and name == "__members__" and _own(owner, "<by name>") is not None:
        return _own(owner, "<by name>").copy()
    if _has_plain(owner) and name[0] != "_" and (_type(_plain(owner)) != "tuple" or name in ("count", "index")):
        return _get_attribute(_plain(owner), name)
    _no_attribute(owner, name)


def _attribute_of_property(wrapper, name):
    getter, setter, deleter = _parts(wrapper)
    if name == "getter":
        return lambda function: _property(function, setter, deleter)
    if name == "setter":
        return lambda function: _property(getter, function, deleter)
    if name == "deleter":
        return lambda function: _property(getter, setter, function)
    _unsupported(f"`{name}` of a property")


def _assign_property(instance, name, value, function):
    if function is None:
        _raise("AttributeError", f"the property `{name}` cannot be set or deleted")
    if value is _nothing_yet():
        function(instance)
    else:
        function(instance, value)


def _assign_guarded(instance, name, value):
    if _own(_class_of(instance), "<frozen>") is not None or name in _inherited(instance, "<frozen>", ()):
        _raise("FrozenInstanceError", f"the field `{name}` of a frozen dataclass cannot change")
    slots = _own(_class_of(instance), "<slots>")
    if slots is not None and name not in slots and _inherited(instance, name) is None:
        _raise("AttributeError", f"`{name}` is not among the __slots__ of {_class_name(instance)}")
    _put(instance, name, value)


def _needed(instance, name):
    method = _special(instance, name)
    if method is None:
        _raise("TypeError", f"this needs a method {name}, and the class has none")
    return method


def _use(instance, name, *arguments):
    return _needed(instance, name)(instance, *arguments)


def _convert(builtin, index, instance, *arguments):
    result = _use(instance, f"__{builtin.__name__}__", *arguments)
    if builtin is int or builtin is float:
        if _type(result) not in ("int", builtin.__name__):
            _unsupported(f"a __{builtin.__name__}__ that gives a {_type(result)}")
    return result


def _members(kind):
    members = _own(kind, "<members>")
    if members is None:
        _raise("TypeError", f"the class {kind.__name__} has no items")
    return members


def _item_of_class(kind, index):
    if _own(kind, "<by name>") is not None:
        return _own(kind, "<by name>")[index]
    if _inherited(kind, "__is_generic__") is None:
        _unsupported(f"indexing the class {kind.__name__}")
    return kind


def _length(instance):
    if _type(instance) == "class":
        return len(_members(instance))
    length = _bare(_use(instance, "__len__"))
    if _type(length) not in ("int", "bool"):
        _raise("TypeError", "__len__ must give an integer")
    if length < 0:
        _raise("ValueError", "__len__ must not give a negative number")
    return length + 0


def _truth(instance):
    if _special(instance, "__bool__") is None:
        if _has_plain(instance):
            return bool(_plain(instance))
        return _special(instance, "__len__") is None or _length(instance) != 0
    truth = _use(instance, "__bool__")
    if truth is not True and truth is not False:
        _raise("TypeError", "__bool__ must give True or False")
    return truth


def _has_truth(instance, wanted):
    return _truth(instance) == wanted


def _iterable(instance):
    """Something of the machine's own that has the same items."""
    if _type(instance) == "class":
        return _members(instance)
    if _special(instance, "__wrapped_items__") is not None:
        items = _plain(_use(instance, "__wrapped_items__"))
        return _iterable(items) if _type(items) in ("instance", "class") else items
    if _special(instance, "__iter__") is None:
        return _by_index(instance, _needed(instance, "__getitem__"))
    iterator = _use(instance, "__iter__")
    return iterator if _type(iterator) == "iterator" else _by_next(iterator, _needed(iterator, "__next__"))


def _by_next(iterator, step):
    while True:
        try:
            item = step(iterator)
        except StopIteration:
            return
        yield item


def _by_index(instance, get):
    index = 0
    while True:
        try:
            item = get(instance, index)
        except (IndexError, StopIteration):
            return
        yield item
        index += 1


def _reversed(instance):
    if _type(instance) == "class" or _has_plain(instance):
        return reversed(tuple(instance))
    if _special(instance, "__reversed__") is not None:
        return _use(instance, "__reversed__")
    get = _needed(instance, "__getitem__")
    return (get(instance, index) for index in range(len(instance) - 1, -1, -1))


def _next(iterator, default):
    if default is _MISSING:
        return _use(iterator, "__next__")
    try:
        return _use(iterator, "__next__")
    except StopIteration:
        return default


def _first_items(instance, most):
    items = ()
    for item in instance:
        items += (item,)
        if len(items) == most:
            break
    return items


def _with_items(builtin, index, *arguments):
    return builtin(*arguments[:index], _iterable(arguments[index]), *arguments[index + 1 :])


def _holds(container, item, wanted):
    if _special(container, "__contains__") is not None:
        return bool(_use(container, "__contains__", item)) == wanted
    if _type(container) == "class" and not (_type(item) == "instance" and _own(_class_of(item), "<members>")):
        _unsupported("`in` on a class, unless it looks for a member of an Enum, since Python's versions differ")
    return _search(container, item, wanted)


def _search(container, wanted, answer):
    for item in container:
        if _is_same_object(item, wanted) or item == wanted:
            return answer
    return not answer


def _unary(instance, sign):
    name = "__neg__" if sign == "-" else "__pos__" if sign == "+" else "__invert__"
    if _special(instance, name) is not None or not _has_plain(instance):
        return _use(instance, name)
    return -_plain(instance) if sign == "-" else +_plain(instance) if sign == "+" else ~_plain(instance)


def _is_heir(one, other):
    return _type(one) == "instance" and _type(other) == "instance" and _class_of(other) in _ancestors(one)


def _attempt(one, name, other):
    method = _special(one, name)
    if method is not None:
        return method(one, other)
    if name == "__ne__" and _special(one, "__eq__") is not None:
        is_equal = _use(one, "__eq__", other)
        return is_equal if is_equal is NotImplemented else not is_equal
    return NotImplemented


def _operate(left, right, sign, in_place, name, reflected):
    if in_place != name and (result := _attempt(left, in_place, right)) is not NotImplemented:
        return result
    asks_right = _type(left) != "instance" or _type(right) != "instance" or _class_of(left) is not _class_of(right)
    if _is_heir(right, left) and _special(right, reflected) != _special(left, reflected):
        if (result := _attempt(right, reflected, left)) is not NotImplemented:
            return result
        asks_right = False
    if (result := _attempt(left, name, right)) is not NotImplemented:
        return result
    if _has_plain(left) and _special(left, name) is None:
        return _by_sign(sign, _plain(left), right if asks_right else _plain(right))
    if asks_right and (result := _attempt(right, reflected, left)) is not NotImplemented:
        return result
    if _has_plain(right) and _type(left) != "instance" and _special(right, reflected) is None:
        return _by_sign(sign, left, _plain(right))
    _raise("TypeError", f"`{sign}` needs a method {name} that takes these operands, and the class has none")


def _compare(left, right, sign, name, reflected):
    is_right_first = _is_heir(right, left)
    if is_right_first and (result := _attempt(right, reflected, left)) is not NotImplemented:
        return result
    if (result := _attempt(left, name, right)) is not NotImplemented:
        return result
    if _has_plain(left) and _has_plain(right) and _special(left, name) is None:
        return _by_sign(sign, _plain(left), _plain(right))
    if _has_plain(left) and _type(right) != "instance" and _special(left, name) is None:
        return _by_sign(sign, _plain(left), right)
    if not is_right_first and (result := _attempt(right, reflected, left)) is not NotImplemented:
        return result
    if _has_plain(right) and _type(left) != "instance" and _special(right, reflected) is None:
        return _by_sign(sign, left, _plain(right))
    if sign != "==" and sign != "!=":
        _raise("TypeError", f"`{sign}` needs a method {name} that takes these operands, and the class has none")
    return (left is right) == (sign == "==")


def _enter(manager):
    if _type(manager) != "instance":
        _unsupported(f"`with` on this {_type(manager)}")
    _needed(manager, "__exit__")
    return _use(manager, "__enter__")


def _exit(manager, exception=None):
    """An exception is opaque, so it also stands for its type and its traceback."""
    return _use(manager, "__exit__", exception, exception, exception)
