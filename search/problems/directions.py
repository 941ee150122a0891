"""Left, up, right and down, for the kinds whose moves go across rows and columns."""

import re

from search.problems.notation import Written

STEPS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}
"""Rows down and columns to the right, in the usual order of successors."""
LETTERS = {step: letter for letter, step in STEPS.items()}

_WORDS = {
    "L": "l left ← л влево налево вліво ліворуч",
    "U": "u up ↑ вверх вгору угору",
    "R": "r right → п вправо направо праворуч",
    "D": "d down ↓ вниз униз",
}
WORDS = {word: letter for letter, words in _WORDS.items() for word in words.split()}


def letters_in(order: str) -> str:
    """A `successor_order` as its four letters. The engine itself reverses the usual order."""
    usual = "".join(STEPS)
    return {"given": usual, "reversed": usual, "alphabetical": "".join(sorted(usual))}.get(order, order)


def read_directions(text: str) -> list[Written]:
    """The letter of each move, if the text is nothing but directions. Letters may run together."""
    words = list(re.finditer(r"[^\W\d_]+", text)) or list(re.finditer("[←↑→↓]", text))  # Between words, → separates.
    steps = [
        Written(word.start(), WORDS.get(part))
        for word in words
        for part in ([word[0].lower()] if word[0].lower() in WORDS else word[0].lower())
    ]
    return steps if not re.search(r"\d", text) and all(letter for _, letter in steps) else []
