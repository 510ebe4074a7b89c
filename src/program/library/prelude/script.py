"""A script's output and input. A function that is named `module_name` replaces that member of the library."""

from samples import _is_driving


def builtins_print(*values, sep=None, end=None, file=None, flush=False):
    _check_print(sep, end, None)
    if not _is_driving():
        return
    text = ""
    for place in range(len(values)):
        text = text + ("" if place == 0 else " " if sep is None else sep) + _text_of(values[place])
    _write(text + ("\n" if end is None else end), file)


def pprint_pprint(value, stream=None, **options):
    _displayed(value)


pprint_pp = pprint_pprint


def _displayed(value):
    """As a notebook shows the last expression of a cell."""
    if value is not None and _is_driving():
        _write(_reported(repr(_shown(value))) + "\n", None)


def _text_of(value):
    return _reported(str(_shown(value)))


def _concatenate(*pieces):
    text = ""
    for piece in pieces:
        text = text + piece
    return text


def builtins_input(prompt="", /):
    return _input(_text_of(prompt) if _is_driving() else "")


builtins_raw_input = builtins_input


def builtins_eval(text, /):
    """Only of numbers, which is what `eval(input())` is for."""
    numbers = tuple([_typed_number(part.strip()) for part in text.split(",")])
    return numbers[0] if len(numbers) == 1 else numbers


def _typed_number(text):
    if "/" in text and "//" not in text:
        above, _, below = text.rpartition("/")
        return _typed_number(above.strip()) / _typed_number(below.strip())
    if not text.removeprefix("-").replace(".", "", 1).isdigit():
        _unsupported("eval() of anything but numbers")
    return float(text)


def sys_exit(status=None, /):
    _raise("SystemExit", None if status in (None, 0) else status)


builtins_exit = sys_exit
builtins_quit = sys_exit
