"""The functions that kernels call. These decorators only take note of them, for the compiler."""

import functools
from collections.abc import Callable, Collection, Iterator
from types import ModuleType
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

INLINED: dict[Callable[..., Any], bool] = {}
IMPLEMENTATIONS: dict[Callable[..., Any], dict[type | None, Callable[..., Any]]] = {}
"""For each operation, its function for each class. The default is under None."""


def inline(function: Function) -> Function:
    """Mark a function that kernels call."""
    INLINED[function] = True
    return function


def outline(function: Function) -> Function:
    """Like `inline`, for a long function that should stay out of a hot loop."""
    INLINED[function] = False
    return function


def operation(default: Function) -> Function:
    """Declare a function that the class of its first argument, a NamedTuple, may implement in its own way."""
    by_class: dict[type | None, Callable[..., Any]] = {None: default}

    @functools.wraps(default)
    def dispatch(*arguments: Any) -> Any:
        return by_class.get(type(arguments[0]), default)(*arguments)

    IMPLEMENTATIONS[dispatch] = by_class
    return dispatch  # type: ignore[return-value]


def implements(declared: Callable[..., Any], *classes: type) -> Callable[[Function], Function]:
    """Register the decorated function as the `operation` of these classes."""

    def register(function: Function) -> Function:
        IMPLEMENTATIONS[declared].update(dict.fromkeys(classes, function))
        return function

    return register


def reachable(function: Callable[..., Any], classes: Collection[type]) -> dict[Callable[..., Any], str]:
    """The functions that a call with arguments of these classes may reach, each with all that defines it."""
    found, waiting = {}, [function]
    while waiting:
        function = waiting.pop()
        if function in found:
            continue
        if function in IMPLEMENTATIONS:
            chosen = [each for cls, each in IMPLEMENTATIONS[function].items() if cls is None or cls in classes]
            found[function] = ""
            waiting += sorted(chosen, key=lambda each: (each.__module__, each.__name__))
            continue
        code, used = function.__code__, list(_globals_of(function))
        waiting += [value for value in used if callable(value) and (value in INLINED or value in IMPLEMENTATIONS)]
        values = [(value.__name__, getattr(value, "_fields", ())) if callable(value) else value for value in used]
        found[function] = repr((code.co_code, code.co_consts, code.co_names, values, INLINED.get(function)))
    return found


def _globals_of(function: Callable[..., Any]) -> Iterator[Any]:
    names = function.__code__.co_names
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        if isinstance(value, ModuleType):
            inside = (vars(value)[name] for name in names if name in vars(value))
            # A module's text holds its path, which differs in a download.
            yield from (each for each in inside if not isinstance(each, ModuleType))
        else:
            yield value
