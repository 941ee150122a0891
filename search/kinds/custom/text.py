"""How a state or an action of the user's is written unless they say otherwise."""

from typing import Any

CALLS_USERS_CODE = True  # See `search.errors.users_traceback`.


def readable(value: Any) -> str:
    """As `str`, but a set is sorted and has no class name, and an object with no text of its own shows its fields.

    >>> readable((frozenset("ba"), 1))
    "({'a', 'b'}, 1)"
    """
    return _inside(value) if type(value).__str__ is object.__str__ else str(value)


def _inside(value: Any) -> str:
    if type(value) is tuple:
        return f"({', '.join(map(_inside, value))}{',' * (len(value) == 1)})"
    if type(value) is frozenset:
        return f"{{{', '.join(sorted(map(_inside, value), key=lambda text: (len(text), text)))}}}"
    if type(value).__repr__ is object.__repr__ and getattr(value, "__dict__", None):
        return ", ".join(f"{name}={field!r}" for name, field in vars(value).items())
    return getattr(value, "__name__", None) or repr(value) if callable(value) else repr(value)
