"""Finding which column or attribute holds the costs. A cost is 1 only with a note that says so."""

from collections.abc import Callable, Mapping, Sequence

from search.errors import InputError
from search.files.numbers import Place, differ, is_number, read_numbers
from search.files.source import NO_COST, Source

# How a column's name begins, in English, Russian and Ukrainian.
_COST_WORDS = (
    *("weight", "cost", "value", "dist", "length", "price"),
    *("вес", "стоимость", "цена", "длина", "расстояние", "значение"),
    *("вага", "вартість", "ціна", "довжина", "відстань", "значення"),
)
_WEAK_COST_WORDS = ("label", "xlabel", "headlabel", "taillabel", "w", "km", "км")
# Numbers that name an edge or say how to draw it.
_NOT_COSTS = (
    *("id", "key", "edgeid", "fileorder", "#", "№", "no", "index"),
    *("color", "fillcolor", "fontcolor", "r", "g", "b", "alpha", "width", "height", "size", "thickness"),
    *("fontsize", "penwidth", "arrowsize", "minlen", "constraint", "samehead", "sametail"),
    *("pos", "lp", "xlp", "head_lp", "tail_lp", "labelfontsize", "labeldistance", "labelangle"),
)

Columns = Mapping[str, Sequence[str]]


def names_a_cost(name: str) -> bool:
    return name.lower().startswith(_COST_WORDS) or name.lower() in _WEAK_COST_WORDS


def attribute_costs(source: Source, links: Sequence[tuple[str, str, Mapping[str, str]]]) -> list[float]:
    names = dict.fromkeys(name for _, _, attributes in links for name in attributes)
    candidates = sorted((name for name in names if name not in _NOT_COSTS), key=lambda name: not names_a_cost(name))
    # A column per attribute stays small even if every edge invents its own.
    columns = {name: [attributes.get(name, "").strip() for _, _, attributes in links] for name in candidates[:30]}
    return column_costs(source, columns, len(links), lambda index: {"tail": links[index][0], "head": links[index][1]})


def column_costs(
    source: Source, columns: Columns, count: int, place: Callable[[int], Place], usual: str = "point"
) -> list[float]:
    """The cost of each of `count` edges. An empty text stands for no value."""
    columns = {
        name: texts
        for name, texts in columns.items()
        if name.lower() not in _NOT_COSTS and (any(texts) or name.lower().startswith(_COST_WORDS))
    }
    used = _cost_columns(source, columns)
    if not used:
        if count:
            source.note("no-costs")
        return [1] * count
    source.note("costs-from-column" if used[0].isdigit() else "costs-from", name=", ".join(used))
    texts = list(columns[used[0]])
    for name in used[1:]:
        texts = [text or other for text, other in zip(texts, columns[name], strict=True)]
    if missing := texts.count(""):
        default = source.choose("default_cost", ("1", "0"), None)
        if default is None:
            raise InputError("cost-missing", **place(texts.index("")))
        source.note("costs-filled", count=missing, value=default)
        texts = [text or default for text in texts]
    costs = read_numbers(source, texts, place, usual)
    if min(costs) < 0:
        index = costs.index(min(costs))
        raise InputError("cost-below-zero", value=texts[index], **place(index))
    return costs


def _cost_columns(source: Source, columns: Columns) -> list[str]:
    """Several columns serve together if they never disagree, as when some edges have a weight and others a label."""
    numeric = [name for name, texts in columns.items() if any(is_number(text) for text in texts if text)]
    named = [name for name in columns if name.lower().startswith(_COST_WORDS)]
    # A label such as "3 or 4" holds a cost that can't be read: that is refused, not taken as 1.
    labels = [
        name
        for name, texts in columns.items()
        if name.lower() in _WEAK_COST_WORDS and (name in numeric or all(text[:1] in "0123456789" for text in texts))
    ]
    likely = [name for name in named if name in numeric] + [name for name in labels if name in numeric]
    likely = likely or named or labels or numeric
    options = list(dict.fromkeys(likely + numeric))
    agree = all(_agree(columns[first], columns[second]) for first in likely for second in likely if first < second)
    wanted = source.choices.cost
    if options:
        source.choose("cost", [*options, NO_COST], likely[0] if agree else None)
    if wanted is None:
        if not agree:
            raise InputError("cost-which", names=", ".join(likely))
        return likely
    matches = [name for name in columns if name.lower() == wanted.lower()][:1]
    if not matches and wanted != NO_COST:
        raise InputError("cost-unknown", name=wanted, names=", ".join([*options, NO_COST]))
    return matches


def _agree(first: Sequence[str], second: Sequence[str]) -> bool:
    return not any(one != other and differ(one, other) for one, other in zip(first, second, strict=True))
