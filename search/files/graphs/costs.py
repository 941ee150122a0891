"""Finding which column or attribute holds the costs. A cost is 1 only with a note that says so."""

import re
from collections.abc import Callable, Mapping, Sequence

from search.errors import InputError
from search.files.numbers import Place, default_cost, differ, is_number, read_numbers
from search.files.source import NO_COST, Source

# How a column's name begins, in English, Russian and Ukrainian.
_COST_WORDS = (
    *("weight", "cost", "value", "dist", "length", "price"),
    *("вес", "стоимость", "цена", "длина", "расстояние", "значение"),
    *("вага", "вартість", "ціна", "довжина", "відстань", "значення"),
)
# Beside one of these, a time or `g` is no rival. Only a label may say the same thing again.
_PLAIN_COST_WORDS = ("weight", "cost", "вес", "стоимость", "вага", "вартість")
_WEAK_COST_WORDS = (
    *("label", "xlabel", "headlabel", "taillabel", "w", "g", "c", "km", "км", "miles"),
    *("time", "toll", "fare", "minutes", "hours", "seconds", "duration", "время", "час"),
)
# Numbers that only name an edge.
COUNTERS = ("id", "key", "edgeid", "fileorder", "#", "№", "№ п/п", "no", "no.", "index")
# Of a table's other columns, these are the least likely to be costs.
_DOUBTFUL = re.compile(r"year|date|port\b|capacity|lanes?|line|code|colou?r|level|depth|f\b|год|рік|дата|номер|код")
_WAY_BACK = re.compile(r"revers|back|return|обратн|назад|зворотн")
_MOST_CANDIDATES = 30  # A column per attribute stays small even if every edge invents its own.

Columns = Mapping[str, Sequence[str]]


def names_a_cost(name: str) -> bool:
    return name.lower().startswith(_COST_WORDS) or _first_word(name) in _WEAK_COST_WORDS


def is_cost_word(word: str) -> bool:
    return word in _COST_WORDS


def _first_word(name: str) -> str:
    """Without a unit, as in `time (min)`."""
    return re.split(r" ?[(,]", name.lower())[0]


def attribute_costs(
    source: Source, links: Sequence[tuple[str, str, Mapping[str, str]]], is_decoration: Callable[[str], object]
) -> list[float]:
    """Programs write many attributes of their own, so one of an unknown name is never taken unasked."""
    names = dict.fromkeys(name for _, _, attributes in links for name, text in attributes.items() if text)
    wanted = (source.choices.cost or "").lower()
    candidates = [name for name in names if name == wanted or not is_decoration(name)]
    candidates.sort(key=lambda name: name != wanted and not names_a_cost(name))
    columns = {name: [_bare(data.get(name, "")) for _, _, data in links] for name in candidates[:_MOST_CANDIDATES]}

    def place(index: int) -> Place:
        return {"tail": links[index][0], "head": links[index][1]}

    return column_costs(source, columns, len(links), place, is_doubtful=lambda name: not names_a_cost(name))


def _bare(label: str) -> str:
    """A drawing may write a cost as `(3)` or `cost: 3`."""
    name, mark, value = label.replace(":", "=").partition("=")
    return (value if mark and names_a_cost(name.strip()) else label).strip(" \t\n()[]")


def column_costs(
    source: Source,
    columns: Columns,
    count: int,
    place: Callable[[int], Place],
    usual: str = "point",
    is_doubtful: Callable[[str], object] = lambda name: _DOUBTFUL.match(name.lower()),
) -> list[float]:
    """The cost of each of `count` edges. An empty text stands for no value, and an empty name for typed costs."""
    columns = {
        name: texts
        for name, texts in columns.items()
        if name.lower() not in COUNTERS and (any(texts) or name.lower().startswith(_COST_WORDS))
    }
    used = _cost_columns(source, columns, is_doubtful)
    if unused := [name for name in columns if name not in used and name]:
        source.note("columns-unused", names=", ".join(unused))
    if not used:
        if count:
            source.note("no-costs")
        return [1] * count
    if used[0]:
        source.note("costs-from-column" if used[0].isdigit() else "costs-from", name=", ".join(used))
    texts = list(columns[used[0]])
    for name in used[1:]:
        texts = [text or other for text, other in zip(texts, columns[name], strict=True)]
    if missing := texts.count(""):
        default = default_cost(source, missing, place(texts.index("")))
        texts = [text or default for text in texts]
    costs = read_numbers(source, texts, place, usual)
    if costs and min(costs) < 0:
        index = costs.index(min(costs))
        raise InputError("cost-below-zero", value=texts[index], **place(index))
    return costs


def _cost_columns(source: Source, columns: Columns, is_doubtful: Callable[[str], object]) -> list[str]:
    """Several columns serve together if they never disagree, as when some edges have a weight and others a label."""
    numeric = [name for name, texts in columns.items() if any(is_number(text) for text in texts if text)]
    # `1:30` or `3 or 4` is a cost that can't be read: that is refused, not taken as 1.
    spoilt = [name for name, texts in columns.items() if name not in numeric and _hold_digits(texts)]
    named = [name for name in columns if name.lower().startswith(_COST_WORDS)]
    weak = [name for name in numeric + spoilt if _first_word(name) in _WEAK_COST_WORDS]
    if any(name in numeric and name.lower().startswith(_PLAIN_COST_WORDS) for name in named):
        weak = [name for name in weak if name.endswith("label") or name == "w"]
    likely = [name for name in named + weak if name in numeric] or named or weak or numeric or spoilt
    likely = likely + [name for name in numeric if name not in likely and _WAY_BACK.match(name.lower())]
    options = list(dict.fromkeys(likely + numeric))
    agree = all(_agree(columns[first], columns[second]) for first in likely for second in likely if first < second)
    evident = agree and not any(map(is_doubtful, likely))
    wanted = source.choices.cost
    if any(options):
        source.choose("cost", [*options, NO_COST], likely[0] if evident else None)
    if wanted is None or (options == [""] and wanted != NO_COST):
        if not evident:
            raise InputError("cost-whether" if len(likely) == 1 else "cost-which", names=", ".join(likely))
        return likely
    matches = [name for name in columns if name.lower() == wanted.lower()][:1]
    if not matches and wanted != NO_COST:
        raise InputError("cost-unknown", name=wanted, names=", ".join([*options, NO_COST]))
    return matches


def _hold_digits(texts: Sequence[str]) -> bool:
    """Other than in names such as `e12` and `M1`."""
    return any(re.search(r"(?<![^\W\d])(?<![\d_])\d", text) for text in texts[:1000])


def _agree(first: Sequence[str], second: Sequence[str]) -> bool:
    return not any(one != other and differ(one, other) for one, other in zip(first, second, strict=True))
