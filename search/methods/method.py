"""How to search: an algorithm, its heuristic, and the conventions on which textbooks differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from itertools import permutations
from numbers import Real
from typing import Any

from search.common.costs import DECIMALS
from search.errors import InputError
from search.methods.algorithms import ALGORITHMS, UNCHOSEN, Algorithm

MAX_WEIGHT = 1000

CHOICES = {
    "algorithm": (None, *ALGORITHMS),
    "direction": ("forward", "backward", "both"),
    "goal_test": ("default", "generation", "selection"),
    "repeats": ("all", "closed", "path", "none"),
    "ties": ("default", "oldest", "newest", "alphabetical"),
    "successor_order": ("given", "reversed", "alphabetical"),
}
DIRECTION_ORDERS = tuple(map("".join, permutations("UDLR")))
"""More values of `successor_order`, where moves go up, down, left and right."""


def _plain(value: Any) -> Any:
    """A value from NumPy as Python's own, and 1.1 + 0.1 as 1.2."""
    value = value.item() if isinstance(value, Real) and hasattr(value, "item") else value
    return round(value, DECIMALS) if isinstance(value, float) else value


def _check_fields(options: Any) -> None:
    for option in fields(options):
        name = option.name
        value = vars(options)[name] = _plain(getattr(options, name))
        if name in CHOICES:
            valid = value in CHOICES[name] or (name == "successor_order" and value in DIRECTION_ORDERS)
        elif isinstance(option.default, bool):
            valid = isinstance(value, bool)
        elif name in ("depth_limit", "max_nodes"):
            valid = value is None or (type(value) is int and value >= 0)
        elif name == "width":
            valid = type(value) is int and value >= 1
        elif name == "weight":
            valid = type(value) in (int, float) and 0 <= value <= MAX_WEIGHT and round(value, 3) == value
        else:
            valid = isinstance(value, Conventions if name == "conventions" else str | None)
        if not valid:
            code = {"weight": "bad-weight", "width": "bad-width", "depth_limit": "bad-limit", "max_nodes": "bad-limit"}
            raise InputError(code.get(name, "bad-option"), option=name.replace("_", "-"), value=value)


def _changed(options: Any) -> dict[str, Any]:
    default = vars(type(options)())
    return {name: value for name, value in vars(options).items() if value != default[name]}


def _known(options: type, data: Any) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise InputError("bad-option", option=options.__name__.lower(), value=data)
    for name in data.keys() - {option.name for option in fields(options)}:
        raise InputError("unknown-option", option=name)
    return dict(data)


@dataclass(frozen=True)
class Conventions:
    goal_test: str = "default"
    """By default bfs and the depth-first methods test on generation, the others on selection."""
    repeats: str = "all"
    """What a child is checked against: OPEN and CLOSED, CLOSED only, its own path, or nothing."""
    reopen: bool = True
    move_to_front: bool = False
    """Depth-first only: a repeat that is on OPEN moves to the front, as in recursion."""
    ties: str = "default"
    """Among equal f. By default a goal, then the smaller h, then the oldest."""
    successor_order: str = "given"

    def __post_init__(self) -> None:
        _check_fields(self)


PRESETS = {
    "default": Conventions(),
    "course": Conventions(repeats="closed"),
    "russell-norvig": Conventions(ties="oldest", successor_order="alphabetical"),
    "berkeley": Conventions(goal_test="selection", ties="oldest", move_to_front=True),
}


@dataclass(frozen=True)
class Method:
    """Fields left as None are chosen to suit the problem."""

    algorithm: str | None = None
    heuristic: str | None = None
    """A built-in's name, or a formula."""
    f: str | None = None
    """A formula that replaces f = g + h in A*."""
    weight: float = 1
    """f = g + weight * h."""
    depth_limit: int | None = None
    direction: str = "forward"
    max_nodes: int | None = None
    exhaust: bool = False
    """Search even where it is known that there is no solution."""
    informed: bool = False
    """Blocks only: skip the moves that no optimal plan needs."""
    manual: bool = False
    conventions: Conventions = field(default_factory=Conventions)
    width: int = 2
    """How many nodes of each level beam search keeps."""

    def __post_init__(self) -> None:
        _check_fields(self)

    @property
    def traits(self) -> Algorithm:
        """Its algorithm's row of the table."""
        return ALGORITHMS[self.algorithm] if self.algorithm else UNCHOSEN

    @property
    def best_first(self) -> bool:
        return self.traits.order == "least-f"

    @property
    def depth_first(self) -> bool:
        return self.traits.order == "stack" and self.traits.keeps_closed

    @property
    def deepening(self) -> bool:
        return self.traits.loop == "deepening"

    @property
    def uses_h(self) -> bool:
        return self.traits.uses_h

    @property
    def uses_f(self) -> bool:
        return bool(self.traits.f)

    @property
    def tests_on_generation(self) -> bool:
        chosen = self.conventions.goal_test != "default" and self.takes("goal_test")
        goal_test = self.conventions.goal_test if chosen else self.traits.goal_test
        return goal_test == "generation" and self.direction != "both"

    def takes(self, option: str) -> bool:
        """Whether the algorithm reads this field of a method or of its conventions."""
        return option in self.traits.options

    def check(self) -> None:
        """Refuse options that the algorithm would ignore: a trace that looks right but isn't misleads."""
        optional = "depth_limit", "weight", "f", "manual", "width"
        given = [option for option in optional if getattr(self, option) != getattr(Method, option)]
        for option in [*given, *(["both"] if self.direction == "both" else [])]:
            if not self.takes(option):
                flag = "direction both" if option == "both" else option.replace("_", "-")
                raise InputError("option-not-for-algorithm", option=flag, algorithm=self.algorithm)
        if self.f is not None and self.weight != 1:
            raise InputError("options-clash", option="weight", other="f")
        if self.direction == "both" and (self.manual or self.informed):
            raise InputError("options-clash", option="manual" if self.manual else "informed", other="direction both")

    def to_json(self) -> dict[str, Any]:
        """Only what differs from the defaults."""
        data = _changed(self)
        return data | ({"conventions": _changed(self.conventions)} if "conventions" in data else {})

    @classmethod
    def from_json(cls, data: Any) -> "Method":
        known = _known(cls, data)
        return cls(**{**known, "conventions": Conventions(**_known(Conventions, known.get("conventions", {})))})
