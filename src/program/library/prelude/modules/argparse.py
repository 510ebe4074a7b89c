"""Command lines, as scripts read them. A wrong one raises SystemExit, and help is never printed."""

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"


class HelpFormatter:
    __is_partial__ = True


ArgumentDefaultsHelpFormatter = HelpFormatter
RawDescriptionHelpFormatter = HelpFormatter
RawTextHelpFormatter = HelpFormatter


class BooleanOptionalAction:
    __is_partial__ = True


class Namespace:
    def __init__(self, /, **entries):
        _fill(self, tuple(entries), tuple(entries.values()))

    def __contains__(self, name):
        return name in _own_names(self)

    def __eq__(self, other):
        _unsupported("comparing a Namespace")


def _fail(message):
    _raise("SystemExit", f"the command line is wrong: {message}")


def _is_negative_number(word):
    whole, point, fraction = word[1:].partition(".")
    return word[:1] == "-" and ((whole == "" or whole.isdigit()) and fraction.isdigit() if point else whole.isdigit())


class _Argument:
    __is_partial__ = True

    def __init__(
        self,
        flags,
        action="store",
        nargs=None,
        const=None,
        default=_MISSING,
        type=None,
        choices=None,
        required=False,
        dest=None,
        help=None,
        metavar=None,
        version=None,
    ):
        if action is BooleanOptionalAction:
            action = "boolean"
        elif action not in (
            "store",
            "store_const",
            "store_true",
            "store_false",
            "append",
            "extend",
            "count",
            "help",
            "version",
        ):
            _unsupported("this `action` of argparse")
        if nargs not in (None, "?", "*", "+") and (_type(nargs) != "int" or nargs < 1):
            _unsupported("this `nargs` of argparse")
        if any(_is_negative_number(flag) for flag in flags):
            _unsupported("an option that looks like a negative number")
        self.flags = tuple(flag for flag in flags if flag.startswith("-"))
        longest = [flag for flag in self.flags if flag.startswith("--")] or self.flags
        self.dest = dest or (longest[0].lstrip("-").replace("-", "_") if longest else flags[0])
        self.negations = tuple("--no-" + flag[2:] for flag in self.flags if action == "boolean" and flag[:2] == "--")
        if action in ("store_true", "store_false"):
            const = action == "store_true"
            default = not const if default is _MISSING else default
        self.default = SUPPRESS if action in ("help", "version") else None if default is _MISSING else default
        self.nargs = nargs if action in ("store", "append", "extend") else 0
        self.required = required if self.flags else nargs not in ("?", "*")
        self.action, self.const, self.type, self.choices = action, const, type, choices

    def least(self):
        return 1 if self.nargs in (None, "+") else 0 if self.nargs in ("?", "*") else self.nargs

    def most(self, available):
        return available if self.nargs in ("*", "+") else min(available, 1 if self.nargs in (None, "?") else self.nargs)

    def converted(self, word):
        try:
            return word if self.type is None else self.type(word)
        except (ValueError, TypeError, ArgumentTypeError):
            _fail(f"{self.dest} cannot be {word}")

    def checked(self, value):
        if self.choices is not None and value not in self.choices:
            _fail(f"this is not among the choices for {self.dest}")
        return value

    def value_of(self, words):
        if not words and self.nargs == "?":
            value = self.const if self.flags else self.default
            return self.checked(self.converted(value)) if _type(value) == "str" and value != SUPPRESS else value
        if not words and not self.flags and self.default is not None:
            return self.default
        values = [self.checked(self.converted(word)) for word in words]
        return values[0] if self.nargs in (None, "?") else values

    def take(self, options, words, flag=None):
        if self.action in ("help", "version"):
            _raise("SystemExit", f"the script only shows its {self.action}")
        earlier = _own(options, self.dest)
        value = self.value_of(words) if self.nargs != 0 else self.const
        if self.action == "count":
            value = (earlier or 0) + 1
        elif self.action == "boolean":
            value = flag not in self.negations
        elif self.action in ("append", "extend"):
            value = [*(earlier or ()), *(value if self.action == "extend" else (value,))]
        if _type(value) != "str" or value != SUPPRESS:
            _put(options, self.dest, value)


class _Group:
    __is_partial__ = True

    def __init__(self, parser, required=False):
        self.parser, self.required, self.members = parser, required, ()

    def add_argument(self, *flags, **settings):
        self.members += (self.parser.add_argument(*flags, **settings),)
        return self.members[-1]


class ArgumentParser:
    __is_partial__ = True

    def __init__(
        self,
        prog=None,
        usage=None,
        description=None,
        epilog=None,
        *,
        formatter_class=None,
        add_help=True,
        allow_abbrev=True,
    ):
        self._arguments, self._rivals, self._defaults, self._allows_prefixes = (), (), {}, allow_abbrev
        if add_help:
            self.add_argument("-h", "--help", action="help")

    def add_argument(self, *flags, **settings):
        argument = _Argument(flags, **settings)
        if any(flag in self._by_flag() for flag in argument.flags):
            _unsupported("two arguments with the same option")
        if "default" not in settings and argument.dest in self._defaults:
            argument.default = self._defaults[argument.dest]
        self._arguments += (argument,)
        return argument

    def add_argument_group(self, title=None, description=None):
        return _Group(self)

    def add_mutually_exclusive_group(self, required=False):
        self._rivals += (_Group(self, required),)
        return self._rivals[-1]

    def set_defaults(self, **defaults):
        self._defaults.update(defaults)
        for argument in self._arguments:
            argument.default = defaults.get(argument.dest, argument.default)

    def print_help(self, file=None):
        pass

    def print_usage(self, file=None):
        pass

    def error(self, message):
        _fail(message)

    def exit(self, status=0, message=None):
        _raise("SystemExit", message)

    def parse_args(self, args=None):
        options, unknown = self.parse_known_args(args)
        if unknown:
            _fail(f"nothing takes {' '.join(unknown)}")
        return options

    def parse_known_args(self, args=None):
        import sys

        reading = _Reading(self, list(sys.argv[1:] if args is None else args))
        reading.read_all()
        reading.finish()
        return reading.options, reading.unknown

    def _by_flag(self):
        return {flag: argument for argument in self._arguments for flag in argument.flags + argument.negations}


class _Reading:
    def __init__(self, parser, words):
        if "--" in words:
            _unsupported("`--` on a command line")
        self.parser, self.words, self.flags = parser, words, parser._by_flag()
        self.options, self.unknown, self.seen, self.has_passed_over = Namespace(), [], (), False
        self.waiting = [argument for argument in parser._arguments if not argument.flags]
        defaults = [(argument.dest, argument.default) for argument in parser._arguments]
        for name, value in (*defaults, *parser._defaults.items()):
            if name not in self.options and (_type(value) != "str" or value != SUPPRESS):
                _put(self.options, name, value)

    def option_in(self, word):
        """The flag and the value that is joined to it, ("", None) for an unknown flag, and None for a value."""
        if len(word) < 2 or word[0] != "-":
            return None
        head, sign, joined = word.partition("=")
        if word in self.flags or head in self.flags:
            return (word, None) if word in self.flags else (head, joined)
        is_long = word[1] == "-"
        prefix = head if is_long else word
        found = [(flag, joined if sign and is_long else None) for flag in self.flags if flag.startswith(prefix)]
        if not self.parser._allows_prefixes:
            found = []
        if not is_long and word[:2] in self.flags:
            found.append((word[:2], word[2:]))
        if len(found) > 1:
            _fail(f"{word} could mean several options")
        return found[0] if found else None if _is_negative_number(word) or " " in word else ("", None)

    def values_ahead(self):
        count = 0
        while count < len(self.words) and self.option_in(self.words[count]) is None:
            count += 1
        return count

    def take(self, argument, count, flag=None):
        words, self.words = self.words[:count], self.words[count:]
        self.seen += (argument,)
        argument.take(self.options, words, flag)

    def read_all(self):
        while self.words:
            if self.values_ahead():
                self.read_positionals()
            else:
                self.read_option()
        self.read_positionals()

    def read_positionals(self):
        """As many as there are words for, each with all the words that the later ones can spare."""
        available = self.values_ahead()
        if available and self.has_passed_over:
            _unsupported("an option before an optional positional argument, since Python's versions differ")
        served = self.waiting
        while sum(argument.least() for argument in served) > available:
            served = served[:-1]
        self.waiting = self.waiting[len(served) :]
        is_before_option = available < len(self.words)
        for index, argument in enumerate(served):
            count = argument.most(available - sum(later.least() for later in served[index + 1 :]))
            self.has_passed_over |= count == 0 and is_before_option
            available -= count
            self.take(argument, count)
        self.unknown += self.words[:available]
        self.words = self.words[available:]

    def read_option(self):
        word = self.words.pop(0)
        flag, joined = self.option_in(word)
        if not flag:
            self.unknown.append(word)
            return
        argument = self.flags[flag]
        if joined is not None and argument.nargs == 0:
            if flag[1] == "-" or "-" + joined[:1] not in self.flags:
                _fail(f"{flag} takes no value")
            self.words.insert(0, "-" + joined)
            joined = None
        count = argument.most(self.values_ahead()) if joined is None else 1
        if count < argument.least():
            _fail(f"{flag} needs {'a value' if argument.least() == 1 else 'more values'}")
        if joined is not None:
            self.words.insert(0, joined)
        self.take(argument, count, flag)

    def finish(self):
        for argument in self.parser._arguments:
            if argument in self.seen:
                continue
            if argument.required:
                _fail(f"{(argument.flags or (argument.dest,))[0]} is required")
            if _type(argument.default) == "str" and _own(self.options, argument.dest) == argument.default:
                _put(self.options, argument.dest, argument.converted(argument.default))
        for group in self.parser._rivals:
            if any(not argument.flags for argument in group.members):
                _unsupported("a positional argument in an exclusive group")
            given = sum(argument in self.seen for argument in group.members)
            if given > 1 or (group.required and given == 0):
                _fail("it needs exactly one option of a group" if group.required else "two options exclude each other")
