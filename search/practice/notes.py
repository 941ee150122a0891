"""What is written around the states of an answer: step numbers, values of g, h and f, and totals.

What has been read is overwritten with spaces, so that everything else keeps its offset.
"""

import re
from typing import NamedTuple

from search.common.costs import DECIMALS
from search.errors import InputError
from search.problems.notation import Written

NUMBER = r"[0-9]{1,12}(?:[.,][0-9]{1,20})?"
_SUMS = rf"{NUMBER}(?: ?[+=] ?{NUMBER}){{0,30}}+"

_NAMES = {
    "g": r"(?-i:g)(?:\(\w\))?|path[_ ]cost|cost(?: so far)?|стоимость|вартість",
    "h": r"(?-i:h)[0-9]?(?:\(\w\))?|heuristic|эвристика|евристика",
    "f": r"(?-i:f)(?:\(\w\))?",
    "depth": r"depth|level|глубина|уровень|глибина|рівень",
}
VALUE_NAME = "|".join(f"(?P<{name}>{words})" for name, words in _NAMES.items())
_NAMED = re.compile(
    rf"\b(?:{VALUE_NAME})(?:['\"]? ?[=:]|(?<=with cost)) *(?:g ?\+ ?h ?= ?)?(?P<sums>-?{_SUMS})", re.IGNORECASE
)
_NO_NUMBER = re.compile(r"\b[ghf] ?= ?(?!None)[^\s,;)]+")
_OTHER_FIELD = re.compile(rf"\b[a-z_]{{2,20}}=(?:{NUMBER}(?![0-9/]|,? ?[0-9])|None)|\b[ghf] ?= ?None")
_CAPITALS = re.compile(r"\b[GHF] ?[=:] *[0-9].{0,20}\b[GHF] ?[=:] *[0-9]")  # One alone may be a node.
_BRACKETED = re.compile(
    rf"(?<=[^\W\d_]) ?\((?:[^\W\d_]\w*, ?)?({_SUMS}(?:[,;] ?{_SUMS}){{0,3}})\)"
    rf"|(?<=[0-9_*/←↑→↓)\]]) ?\(({_SUMS})\)(?<!,[0-9]\))(?<!,[0-9][0-9]\))"  # (1,2) may be a row of a board.
)
_EMPTY_BRACKETS = re.compile(r"[(\[{][ ,;]{3,}[)\]}]")

_NUMBERING = re.compile(
    r"^[ \t]*+(?:(?:(?:step|iteration|шаг|итерация|крок|ітерація) ?#?|[#№])[0-9]+[.,):]?"
    r"|(?:[^\W\d_]+ )?[0-9]+[.):]|\[[0-9]+\])(?=[ \t]|$)",
    re.MULTILINE | re.IGNORECASE,
)
_STEP_NUMBER = re.compile(r"(?:\A\s*+|(?<![\s,;])[\s,;]++)([0-9]{1,4})(?:\)|\.(?![0-9]))")
_VERB = re.compile(
    r"^[ \t]*+(?:(?:(?:start|initial|goal)(?=(?: state)? ?:)|expand|visit|pop|tak|process|current|node|state"
    r"|раскрыва|вершина|состояние|розкрива|стан)\w*+"
    r"(?: ?[:=] *| +)){1,3}",
    re.MULTILINE | re.IGNORECASE,
)
_BEFORE_TUPLE = re.compile(r"\b[^\W\d_]{2,20}(?= ?\([0-9]+, ?[0-9])")

_MOVES = r"moves?|steps?|ход\w*|хід|шаг\w*|крок\w*"
_TOTALS = {
    "cost": r"(?:(?:total|path|solution) )?cost|стоимостью?(?: пути)?|цена|вартіст[ью](?: шляху)?|ціна",
    "moves": rf"(?:number of |количество |число |кількість )?(?:{_MOVES})",
    "length": r"(?:(?:path|solution) )?length|solution depth|total|длина(?: пути)?|всего|итого|довжина|[ув]сього|разом",
    "expanded": r"(?:(?:nodes|states) )?expanded(?: nodes| states)?|раскрыто|розкрито",
}
_TOTAL = re.compile(
    rf"\(?(?:\b(?P<nodes>[0-9]{{1,9}}) (?:nodes|states) expanded"
    rf"|\b(?:(?:in|with|за|всего|[ув]сього|total) )?(?P<count>{NUMBER}) (?:{_MOVES})\b"
    rf"|\b(?:with (?:a )?|the )?(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _TOTALS.items())})"
    rf"(?: of| is)? ?[:=]? *(?P<sums>{_SUMS}))\)?\.?",
    re.IGNORECASE,
)
_LAST_SUM = re.compile(rf"\(?= ?({_SUMS})\)?\.?\s*\Z")
_GOAL_AND_SUM = re.compile(rf"\A[^A-Z=]*\bg ?= ?{_SUMS}\.?\s*\Z")  # In "s a g = 5", g is a node.


class Value(NamedTuple):
    """`name` is g, h, f or depth, or None if it isn't said. A total's is cost, moves, length (either) or expanded."""

    name: str | None
    number: float


def blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def number_in(text: str) -> float:
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def _values(name: str | None, sums: str) -> list[Value]:
    """In `1 + 3 = 4` both sides are written, and both must be right."""
    sides = (round(sum(map(number_in, side.split("+"))), DECIMALS) for side in sums.split("="))
    return [Value(name, number) for number in dict.fromkeys(sides)]


def group_name(match: re.Match[str]) -> str | None:
    return next((name for name in (*_NAMES, *_TOTALS) if match.groupdict().get(name)), None)


def take_values(text: str) -> tuple[str, list[Written]]:
    """The text without its values, and each `Value`."""
    found: list[Written] = []

    def named(match: re.Match[str]) -> str:
        found.extend(Written(match.start(), value) for value in _values(group_name(match), match["sums"]))
        return blanked(match[0])

    def bracketed(match: re.Match[str]) -> str:
        listed = re.split(r", |; ?" if (match[1] or "").count(",") < 2 else "[,;] ?", match[1] or match[2])
        found.extend(Written(match.start(), value) for sums in listed for value in _values(None, sums))
        return blanked(match[0])

    if _CAPITALS.search(text):
        text = re.sub(r"\b[GHF](?= ?[=:] *[0-9])", lambda name: name[0].lower(), text)
    text = _BRACKETED.sub(bracketed, _NAMED.sub(named, text))
    if found:
        text = _EMPTY_BRACKETS.sub(lambda match: blanked(match[0]), text)
    return text, sorted(found, key=lambda value: value.offset)


def spelled_out(text: str) -> str:
    """Where no state holds a letter, `F=5` and `f 5` can only be values."""
    return re.sub(r"\b([ghf])(?:( ?[=:])| (?=[0-9]))", lambda m: m[1].lower() + (m[2] or "="), text, flags=re.I)


def take_other_fields(text: str) -> tuple[str, list[int]]:
    """The text without a program's own counters, such as `open=3`, and their offsets."""
    if bad := _NO_NUMBER.search(take_values(text)[0]):
        raise InputError("answer-bad-value", value=bad[0], offset=bad.start())
    offsets = []

    def other(field: re.Match[str]) -> str:
        if _NAMED.match(text, field.start()) or re.match(r"(?i)state|node|board|tile", field[0]):
            return field[0]
        offsets.append(field.start())
        return blanked(field[0])

    return _OTHER_FIELD.sub(other, text), offsets


def take_totals(text: str) -> tuple[str, list[Written]]:
    """The text without its totals, and each `Value`. What is written many times belongs to the steps instead."""
    matches = [match for match in _TOTAL.finditer(text) if not _NUMBERING.match(text, match.start())]
    names = [group_name(match) or ("expanded" if match["nodes"] else "moves") for match in matches]
    found = []
    for match, name in zip(matches, names, strict=True):
        if names.count(name) == 1:
            found += [
                Written(match.start(), value)
                for value in _values(name, match["nodes"] or match["count"] or match["sums"])
            ]
            text = text[: match.start()] + blanked(match[0]) + text[match.end() :]
    last = _LAST_SUM.search(text if _GOAL_AND_SUM.match(text) else take_values(text)[0])
    if last and not re.search(r"\b[a-z_]{2,20}\Z", text[max(0, last.start() - 21) : last.start()]):  # Not `open=3`.
        found += [Written(last.start(), value) for value in _values("cost", last[1])]
        text = text[: last.start()] + blanked(text[last.start() :])
    return text, found


def without_numbering(text: str) -> str:
    """Numbers that count up from the very beginning are those of steps, even within a line."""
    steps = list(_STEP_NUMBER.finditer(text))
    items = _STEP_NUMBER.split(text)[2::2]
    if steps and steps[0].start() == 0 and all(map(str.strip, items)) and counts_up([step[1] for step in steps]):
        return _STEP_NUMBER.sub(lambda step: "\n" + " " * (len(step[0]) - 1), text)
    return _NUMBERING.sub(lambda number: blanked(number[0]), text)


def without_verbs(text: str) -> str:
    """Such as the "Expanding node" with which a program begins each line."""
    return _VERB.sub(lambda verb: blanked(verb[0]), text)


def without_words_before_tuples(text: str) -> str:
    """Where states are numbers, `pop (3, 4)` is a state, and not a name with its values."""
    return _BEFORE_TUPLE.sub(lambda word: blanked(word[0]), text)


def counts_up(words: list[str]) -> bool:
    """From 0 or 1. A few steps may have been left out."""
    if not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        return False
    numbers = list(map(int, words))
    return numbers[0] <= 1 and numbers == sorted(set(numbers)) and numbers[-1] <= len(numbers) * 5 // 4 + 1
