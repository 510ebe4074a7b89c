"""Turns a model and its parameters into the text that the engine takes."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _engine
from ._capture import capture
from ._errors import ModelError, note
from ._library import is_array, uncached
from ._listing import FILE_NAME, Listing
from ._literals import Literals, is_constant

Model: TypeAlias = Callable[..., object] | str | os.PathLike[str]


@dataclass(frozen=True)
class Loaded:
    parse: Callable[[], _engine.Model]
    parameters: list[tuple[str, str]]
    outcome: str
    listing: Listing | None = None


def load(model: Model, parameters: Mapping[str, Any], options: _engine.Options) -> Loaded:
    if not isinstance(parameters, Mapping) or not all(isinstance(name, str) for name in parameters):
        raise TypeError("the parameters are a dict from names to values, such as {'n': 4}")
    parameters = {name: _listed_if_view(name, value) for name, value in parameters.items()}

    if isinstance(model, (str, os.PathLike)):
        return _load_file(os.fsdecode(model), parameters, options)
    if isinstance(model, functools.partial):
        fixed = inspect.signature(model.func).bind_partial(*model.args).arguments
        return load(model.func, {**fixed, **model.keywords, **parameters}, options)
    if inspect.isfunction(uncached(model)):
        return _load_function(model, parameters, options)

    advice = "wrap the call, as in `lambda: game.play()`" if callable(model) else "pass the function without calling it"
    raise TypeError(f"a model is a Python function or a 'file.py:name' string, not {type(model).__name__}; {advice}")


def _listed_if_view(name: str, value: Any) -> Any:
    """For NetworkX's views, such as `G.edges`, `G.edges(data="p")` and `G.nodes`."""
    if type(value).__module__ != "networkx.classes.reportviews":
        return value
    if type(value).__name__.endswith("MultiEdgeView"):
        raise ModelError(f"the keys of the multigraph's edges in `{name}` would be taken for chances; pass `G.edges()`")
    return list(value)


def _load_file(path: str, parameters: Mapping[str, Any], options: _engine.Options) -> Loaded:
    file, colon, function = path.rpartition(":")
    if not colon or os.sep in function or os.path.exists(path):
        file, function = path, ""
    return Loaded(lambda: _engine.Model.from_file(file, function), as_text(parameters), options.outcome)


def _load_function(function: Any, parameters: Mapping[str, Any], options: _engine.Options) -> Loaded:
    # Functions, arrays and shared lists cannot be written as constants, so they go into the listing.
    code = uncached(function).__code__
    arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    bound = {name: value for name, value in parameters.items() if name in arguments and not is_constant(value)}
    others = {name: value for name, value in parameters.items() if name not in bound}

    captured = capture(function, bound, options.outcome)
    for name in [*others, options.in_]:
        if name not in arguments and name in captured.data and len(captured.data) > 1:
            rest = ", ".join(other for other in captured.data if other != name)
            note(f"`{name}` alone is replaced; the present value is kept, even if it was built from it, for: {rest}")

    text = captured.listing.text()
    return Loaded(
        lambda: _engine.Model.from_text(text, captured.name, FILE_NAME),
        as_text(others),
        captured.outcome,
        captured.listing,
    )


class _Constants(Literals):
    def write_other(self, value: object) -> str:
        if not is_array(value):
            return super().write_other(value)
        note("a numpy array is passed as a list here; the model can call numpy.array on it")
        return self.write(value.tolist())


def as_text(parameters: Mapping[str, Any]) -> list[tuple[str, str]]:
    written = []
    for name, value in parameters.items():
        try:
            written.append((name, _Constants().write(value)))
        except ValueError as error:
            raise ModelError(f"the parameter `{name}` cannot be used: {error}") from None
    return written
