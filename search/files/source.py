"""What a reader is given, and its account of how it read it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from search.common.progress import Progress

T = TypeVar("T")

NO_COST = "none"
ENCODINGS = ("utf-8", "cp1251", "cp1252")
_CHARACTERS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Choices:
    """The user's answers to what a file leaves open. None lets the reader decide, or ask."""

    kind: str | None = None  # "tiles", "graph" or "tour", for a table of numbers
    edges: str | None = None  # "directed" or "undirected"
    cost: str | None = None  # the column or attribute that holds costs, or NO_COST
    default_cost: str | None = None  # for edges without one
    decimal: str | None = None  # "point" or "comma"
    encoding: str | None = None


class Note(NamedTuple):
    """One fact about how a file was read. The application words it."""

    code: str
    facts: dict[str, Any]


class Offer(NamedTuple):
    """A field of `Choices` that matters for this file: its possible values, and the one used if any."""

    options: tuple[str, ...]
    chosen: str | None


@dataclass
class Source:
    """The text being read. Notes and offers collect here, so they outlive a refusal."""

    text: str = ""
    data: bytes | None = None  # XML names its own encoding.
    choices: Choices = field(default_factory=Choices)
    progress: Progress | None = None
    format: str = ""
    notes: list[Note] = field(default_factory=list)
    offers: dict[str, Offer] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # A node's id in the file, to its name.

    def note(self, code: str, /, **facts: Any) -> None:
        self.notes.append(Note(code, facts))

    def choose(self, name: str, options: Iterable[str], default: str | None) -> str | None:
        """The user's answer to the question `name`, else `default`."""
        chosen = getattr(self.choices, name) or default
        self.offers[name] = Offer(tuple(options), chosen)
        return chosen

    def report(self, fraction: float) -> None:
        if self.progress:
            self.progress(fraction)

    def watched(self, items: Sequence[T], first: float = 0.0, last: float = 0.8, every: int = 2000) -> Iterator[T]:
        """The items, with progress going from `first` to `last`: a chance to cancel."""
        for offset in range(0, len(items), every):
            self.report(first + (last - first) * offset / len(items))
            yield from items[offset : offset + every]

    def lines(self, text: str, last: float = 0.8) -> Iterator[str]:
        """The lines with their ends, and progress up to `last`. Splitting all at once would hold the GIL."""
        begin = 0
        while begin < len(text):
            self.report(last * begin / len(text))
            end = text.find("\n", begin + _CHARACTERS_AT_ONCE) + 1 or len(text)
            yield from io.StringIO(text[begin:end])
            begin = end


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
