"""A state that is written wrongly, such as a board with two sevens, costs its line and no more."""

import re
from collections.abc import Callable
from typing import NamedTuple

from search.errors import InputError
from search.problems.notation import Written

CODES = ("answer-bad-state", "answer-unknown-name", "answer-bad-move")
MOST_READ = 60


class Miswritten(NamedTuple):
    """It stands in an answer in place of a state."""

    text: str

    @classmethod
    def of(cls, refusal: InputError) -> "Miswritten":
        """Any other refusal is raised again."""
        if refusal.code not in CODES:
            raise refusal
        return cls(refusal.facts["value"])


def states_or_miswritten(read: Callable[[str], list[Written]], text: str) -> list[Written]:
    """Each piece that `read` refuses is blanked, until it reads the rest."""
    found: list[Written] = []
    while True:
        try:
            return sorted([*read(text), *found], key=lambda each: each.offset)
        except InputError as refusal:
            wrong, begin = Miswritten.of(refusal), refusal.facts["offset"]
            piece = re.compile(r"\s*" + r"\s+".join(map(re.escape, wrong.text.split()))).match(text, begin)
            if not piece or not piece[0].strip() or len(found) == MOST_READ:
                raise
            while begin and text[begin - 1].isalnum():  # Its first letters may have passed for names.
                begin -= 1
            whole = text[begin : piece.end()]
            found.append(Written(begin, Miswritten(" ".join(whole.split()))))
            text = text[:begin] + re.sub(r"\S", " ", whole) + text[piece.end() :]
