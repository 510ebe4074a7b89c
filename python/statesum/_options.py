"""The keywords of a question. Whether one suits the question is for the engine to say."""

import builtins
import difflib
import math
import numbers
import operator
import os
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, Literal, TypedDict

from . import _engine


class Options(TypedDict, total=False):
    mod: int | None
    float: bool
    exact: bool
    tol: builtins.float | Fraction | None
    abs_tol: builtins.float | Fraction | None
    outcome: str | None
    counts: bool
    top: int | None
    maximize: bool
    minimize: bool
    policy: bool
    values: bool
    of: Literal["count", "total", "prob", "mean"] | None
    in_: str | None
    table: bool
    threads: int | None
    memory: int | str | None
    timeout: builtins.float | None
    sweep: Literal["tuned", "general", "none"] | None
    samples: int | None
    simulate: bool
    trials: int | None
    seed: int | None
    plain: bool
    without: str | None
    stats: bool
    bytecode: bool
    verify: bool
    checkpoint: str | os.PathLike[str] | None
    progress: bool


SIZE = re.compile(r"(\d+\.?\d*|\.\d+) *(?:([KMGT])(?:I?B)?|B?)", re.IGNORECASE)


def _flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} is True or False, not {value!r}")
    return bool(value)


def _whole(name: str, value: Any, least: int = 1, bits: int = 63) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is a whole number, not {value!r}")
    if not least <= operator.index(value) < 2**bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1")
    return operator.index(value)


def _threads(name: str, value: Any) -> int:
    if _whole(name, value) > 4096:
        raise ValueError(f"{name} must be from 1 to 4096")
    return operator.index(value)


def _positive(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} is a number, not {value!r}")
    if not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be above 0 and finite, not {value!r}")
    return float(value)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} is a string, such as {name}={str(value)!r}")
    if not value.strip():
        raise ValueError(f"{name} is empty")
    return value.strip()


def _size(name: str, value: Any) -> int:
    if not isinstance(value, str):
        return _whole(name, value)

    match = SIZE.fullmatch(value)
    if match is None:
        raise ValueError(f"{name} is a number of bytes, or a size such as '500M' or '4G', not {value!r}")
    unit = 1024 ** " KMGT".index((match[2] or " ").upper())
    return _whole(name, int(Fraction(match[1]) * unit))


def _one_of(name: str, value: Any, choices: Mapping[str, object]) -> object:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[value]


READERS: dict[str, Callable[[str, Any], object]] = {
    **dict.fromkeys(["float", "exact", "counts", "policy", "values", "table", "maximize", "minimize"], _flag),
    **dict.fromkeys(["plain", "stats", "bytecode", "verify", "simulate"], _flag),
    **dict.fromkeys(["tol", "abs_tol", "timeout"], _positive),
    **dict.fromkeys(["outcome", "in_"], _text),
    **dict.fromkeys(["top", "samples", "trials"], _whole),
    "mod": partial(_whole, least=2),
    "seed": partial(_whole, least=0, bits=64),
    "without": lambda name, value: [each.strip() for each in _text(name, value).split(",")],
    "threads": _threads,
    "memory": _size,
    "progress": _flag,
    "checkpoint": lambda name, value: os.fsdecode(value),
    "of": partial(_one_of, choices={name: _engine.Question[name] for name in ("count", "total", "prob", "mean")}),
    "sweep": partial(_one_of, choices=_engine.Sweep.__members__),
}


def _unknown_option(name: str) -> TypeError:
    guesses = ["in_"] if name in ("in", "length") else difflib.get_close_matches(name, READERS, n=1, cutoff=0.75)
    advice = f"did you mean `{guesses[0]}`?" if guesses else f"a model's parameters go in a dict, as {{{name!r}: ...}}"
    return TypeError(f"there is no option `{name}`; {advice}")


def engine_options(keywords: Mapping[str, object]) -> _engine.Options:
    for name in keywords:
        if name not in READERS:
            raise _unknown_option(name)

    values = {name: READERS[name](name, value) for name, value in keywords.items() if value is not None}
    for rivals in (("mod", "float", "exact"), ("maximize", "minimize")):
        if len(given := [name for name in rivals if values.get(name)]) > 1:
            raise ValueError(f"{' and '.join(given)} exclude each other")

    options = _engine.Options()
    for name, value in values.items():
        if name in _engine.Goal.__members__:
            if value:
                options.goal = _engine.Goal[name]
        elif name != "progress":
            setattr(options, name, value)
    return options
