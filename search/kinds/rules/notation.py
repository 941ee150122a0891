"""Answers to a problem stated as rules: the values of states, or the names of moves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from search.errors import InputError
from search.problems.notation import Names, Notation, Obstacle, Reading, Written, pieces

_BRACKETS = re.compile(r"[(\[{<][^()\[\]{}<>]*[)\]}>]")
_TRIMMED = " \t,.:-–—"


class RulesNotation(Notation):
    def states(self, text: str) -> list[Written]:
        return self.each_state(each for piece in pieces(text, self.between_states) for each in self._apart(*piece))

    def _apart(self, offset: int, text: str) -> Iterator[Written]:
        """A line may hold several states, in brackets or between commas."""
        if len(groups := list(_BRACKETS.finditer(text))) > 1 and not _BRACKETS.sub("", text).strip(_TRIMMED + "[]"):
            yield from (Written(offset + group.start(), group[0]) for group in groups)
        elif self._as_state(text) is None and all(map(self._as_state, (parts := text.strip("[],").split(",")))):
            yield from (Written(offset + text.index(part), part) for part in parts)
        else:
            yield Written(offset, text.strip(" ,.:"))

    def _as_state(self, text: str) -> Any:
        try:
            return self.state(text)
        except InputError:
            return None

    @cached_property
    def _names(self) -> Names:
        return Names(self.problem.move_names)

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """Of those that can't be taken for a part of a state."""
        names = [name for name in self.problem.move_names if re.search(r"[^\d\s,-]", name)]
        names = sorted(set(names) - set(self.problem.state_variables), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)", re.IGNORECASE)

    def _beside_moves(self, text: str) -> list[Written]:
        """The states in a text that has moves between them."""
        bare = self._any_name.sub(lambda name: ";".ljust(len(name[0])), text)
        written = (piece for piece in pieces(bare, self.between_states) if piece.what.strip(_TRIMMED))
        return self.each_state(each for piece in written for each in self._apart(*piece))

    def is_named_moves(self, text: str) -> bool:
        with suppress(InputError):
            if self._any_name.search(text):
                self._beside_moves(text)
                return True
        return False

    def solution(self, text: str) -> list[Reading]:
        """Where both states and moves are written, the states count."""
        try:
            if written := self._beside_moves(text):
                return self.from_start(written)
        except InputError:
            if not re.search(r"[^\W\d]", text) and not any(name in text for name in self.problem.move_names):
                raise
        try:
            moves = self._names.read(text)
        except InputError as error:
            offset, examples = error.facts["offset"], self.solution_examples() or self.problem.move_names or [""]
            line = re.split(r"[\n,;]", text[offset:])[0].strip()
            raise InputError("answer-bad-move", value=line, example=examples[0], offset=offset) from None
        costs: list[float] = []
        return [self.played(moves, lambda state, name: self._play(state, name, costs))._replace(costs=costs)]

    def _play(self, state: Any, name: str, costs: list[float]) -> Any:
        named = [each for each in self.problem.attempts(state) if each.name == name]
        if not (made := [each for each in named if not each.obstacle]):
            return Obstacle(named[0].obstacle, name)
        if len({each.child for each in made}) > 1:
            raise InputError("rules-same-name", name=name, state=self.problem.text(state), offset=0)
        costs.append(min(each.cost for each in made))
        return made[0].child

    def solution_examples(self) -> list[str]:
        with suppress(InputError):  # Checking an answer reports it.
            return [each.name for each in self.problem.attempts(self.problem.start) if not each.obstacle][:1]
        return []
