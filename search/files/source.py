"""What a reader is given, and its account of how it read it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from search.common.progress import Progress
from search.errors import InputError

T = TypeVar("T")

NO_COST = "none"
ENCODINGS = ("utf-8", "cp1251", "cp1252")
_CHARACTERS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Choices:
    """The user's answers to what a file leaves open. None lets the reader decide, or ask."""

    kind: str | None = None  # "tiles", "graph", "tour" or "grid", for a table of numbers
    edges: str | None = None  # "directed" or "undirected"
    cost: str | None = None  # the column or attribute that holds costs, or NO_COST
    default_cost: str | None = None  # for edges without one
    decimal: str | None = None  # "point" or "comma"
    encoding: str | None = None
    h_table: str | None = None  # the path of a table of h
    h_of: str | None = None  # "from" or "to": the end of an edge that a column of h describes
    pair: str | None = None  # "edge", "ends" or "counts", for a line of two names or numbers
    zeros: str | None = None  # "no-edge" or "free", in a matrix
    walls: str | None = None  # "1" or "0", in a grid of those
    sheet: str | None = None  # of a workbook


class Note(NamedTuple):
    """One fact about how a file was read. The application words it."""

    code: str
    facts: dict[str, Any]


class Offer(NamedTuple):
    """A field of `Choices` that matters for this file: its possible values, and the one used if any.

    With no options, the answer is the path of another file.
    """

    options: tuple[str, ...]
    chosen: str | None


@dataclass
class Source:
    """The text being read. Notes and offers collect here, so they outlive a refusal."""

    text: str = ""
    data: bytes | None = None  # XML names its own encoding.
    choices: Choices = field(default_factory=Choices)
    progress: Progress | None = None
    start: str | None = None  # As the user gave them. They may settle what a line is.
    goal: str | None = None
    format: str = ""
    separator: str | None = None  # Known for a workbook, whose text is its cells with tabs between them.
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

    def ask(self, name: str, options: Iterable[str], doubt: InputError, evident: str | None = None) -> str:
        """The user's answer, else the one that the file makes evident. With neither, `doubt` stops the reading."""
        options = tuple(options)
        if (answer := self.choose(name, options, evident)) is None or answer not in options:
            raise doubt
        return answer

    def note_lines(self, code: str, lines: Sequence[int]) -> None:
        if lines:
            self.note(code, lines=", ".join(map(str, sorted(lines)[:10])) + "…" * (len(lines) > 10))

    def explained(self, error: InputError) -> InputError:
        """A name that isn't found may only be in another encoding than the one assumed."""
        quoted = "".join(str(error.facts.get(fact, "")) for fact in ("name", "value"))
        for note in self.notes:
            if note.code == "encoding" and not quoted.isascii():
                error.facts.setdefault("encoding", note.facts["name"])
        return error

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
