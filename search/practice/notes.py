"""What students write around an answer: step numbers, a heading, values of g, h and f, and a total."""

import re
from collections.abc import Iterator

MOST_VALUES = 3  # g, h and f

_NUMBERING = re.compile(r"^[ \t]*+(?:[^\W\d_]+ )?\d+[.):][ \t]+", re.MULTILINE)
_STEP_NUMBER = re.compile(r"(?:^|(?<![\s,;])[\s,;]++)([0-9]{1,4})(?:\)|\.(?![0-9]))")
_NUMBER = r"[0-9]{1,12}(?:[.,][0-9]{1,9})?"
_SUM = rf"{_NUMBER}(?: ?[+=] ?{_NUMBER}){{0,30}}+"
_HEADING = r"solution|answer|order|path|route|решение|ответ|порядок|путь|маршрут|розв.язок|відповідь|шлях"
_TOTAL = r"cost|length|total|стоимость|цена|длина|всего|итого|вартість|ціна|довжина|[ув]сього|разом"
_MOVES = r"(?:moves?|steps?|ход\w*|хід|шаг\w*|крок\w*)"
_VALUE = rf"\b(?-i:[ghf])(?:\(\w\))? ?= ?(?:g ?\+ ?h ?= ?)?{_SUM}"
_VALUES = rf"{_VALUE}(?:[,; ]{{1,3}}{_VALUE}){{0,2}}"
_NOTES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\A(?:{_HEADING})(?: [^\W\d_]+){{0,2}}:",
        rf"\({_VALUES}\)|{_VALUES}",
        rf"\(?(?:(?:=|\b(?:{_TOTAL}) ?[:=]?) ?{_SUM}(?: {_MOVES})?|\b{_NUMBER} {_MOVES})\)?\.?\Z",
        rf"(?<=[0-9_*←↑→↓]) ?\({_SUM}\)(?<!,[0-9]\))",  # (1,2) may be a row of a board.
    )
]
_GOAL_AND_TOTAL = re.compile(rf"\A([^A-Z=]*\bg) ?= ?{_SUM}\.?\Z")  # In "s a g = 5", g is a node.
_LAST_VALUE = re.compile(r" (?:[0-9]{1,3}(?:[.,][0-9]{1,9})?|[-–—∞])\Z")  # A longer number may be a board.


def without_numbering(text: str) -> str:
    # Numbers that count up from the very beginning are those of steps, even within a line.
    before, *parts = _STEP_NUMBER.split(text)
    numbers, items = parts[::2], [item.strip() for item in parts[1::2]]
    if not before and all(items) and _count_up(numbers):
        return "\n".join(items)
    return _NUMBERING.sub("", text).strip()


def without_notes(text: str) -> str:
    text = _GOAL_AND_TOTAL.sub(r"\1", text)
    for note in _NOTES:
        text = note.sub(" ", text).strip()
    return text.rstrip(",; ")


def table_rows(text: str) -> Iterator[list[str]]:
    """The lines under the headings: without their first column if it may number the steps, and then with it."""
    rows = [cells for line in text.replace("|", " ").splitlines() if (cells := line.split())]
    if rows and not re.search(r"\d", "".join(rows[0])) and re.match(r"(?i)step|шаг|крок|№", rows[0][0]):
        del rows[0]
    if len(rows) < 2:
        return
    if _count_up([cells[0] for cells in rows]):
        yield [" ".join(cells[1:]) for cells in rows]
    yield [" ".join(cells) for cells in rows]


def shortenings(row: str) -> Iterator[str]:
    """A row of a table, less more and more of the values at its end."""
    yield row
    for _ in range(MOST_VALUES):
        row, found = _LAST_VALUE.subn("", row)
        if found:
            yield row


def _count_up(numbers: list[str]) -> bool:
    return any(all(each.zfill(4) == f"{at:04}" for at, each in enumerate(numbers, first)) for first in (0, 1))
