"""Finds a student's name in the name of a file or a folder, in any letter case and any order of its words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from posixpath import splitext

MOST_PERMUTED = 4  # words
_APOSTROPHES = re.compile("['`’ʼ]")  # Moodle drops them from the names of files.
_ABOUT_THE_WORK = re.compile(
    r"<\d*>|lab|lr|hw|homework|answers?|exercise|variant|task|лаб\w{0,9}|лр|дз|ответы?|відповід[ьі]|вар[иі]ант"
    r"|задание|завдання|вправа"
)


def words_of(text: str) -> list[str]:
    """A number is fenced, so that words may run together and numbers never do."""
    plain = _APOSTROPHES.sub("", unicodedata.normalize("NFKC", text)).casefold().replace("ё", "е")
    return [f"<{word.lstrip('0')}>" if word.isdigit() else word for word in re.findall(r"[^\W\d_]+|\d+", plain)]


class NameFinder:
    def __init__(self, names: Sequence[str]) -> None:
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._short: dict[str, set[str]] = defaultdict(set)
        self._longest = 0
        self._words = {name: words for name in names if "".join(words := words_of(name)).isalpha()}
        for name in names:
            words = words_of(name)
            self._longest = max(self._longest, len(words))
            for spelling in _spellings(words):
                self._whole[spelling].add(name)
            if len(words) == 3 and "".join(words).isalpha():  # Files seldom have a patronymic or a middle name.
                for spelling in (*_spellings(words[:2]), *_spellings(words[::2])):
                    self._short[spelling].add(name)

    def find(self, text: str) -> list[str]:
        """Whom the text names. Where one name is part of another, the longer is meant."""
        words = words_of(text)
        ends = range(len(words) + 1)
        runs = {(a, b): "".join(words[a:b]) for a in ends for b in ends[a + 1 : a + 1 + self._longest]}
        for index in (self._whole, self._short):
            found = [span for span, run in runs.items() if run in index]
            widest = [(a, b) for a, b in found if sum(c <= a and b <= d for c, d in found) == 1]
            if widest:
                return sorted({name for span in widest for name in index[runs[span]]})
        return []

    def find_in_path(self, path: str) -> list[str]:
        """The outermost name counts: Moodle names the folder after whoever handed the file in."""
        whole = next(filter(None, map(self.find, path.split("/"))), None) or self.find(path)
        return whole or next(filter(None, map(self._find_by_part, splitext(path)[0].split("/"))), [])

    def _find_by_part(self, text: str) -> list[str]:
        """By a surname, perhaps with initials. Any other word may be the first name of somebody else."""
        words = [word for word in words_of(text) if not _ABOUT_THE_WORK.fullmatch(word)]
        parts, initials = {word for word in words if len(word) > 1}, {word for word in words if len(word) == 1}
        return sorted(
            name
            for name, own in self._words.items()
            if parts and parts <= set(own) and initials <= {word[0] for word in own if word not in parts}
        )


def _spellings(words: list[str]) -> Iterator[str]:
    """A number keeps its place, or in `Lab 5 Student 12` it would make Student 5."""
    letters = next((place for place, word in enumerate(words) if not word.isalpha()), len(words))
    orders = permutations(words[:letters]) if letters <= MOST_PERMUTED else [tuple(words[:letters])]
    return ("".join([*order, *words[letters:]]) for order in orders)
