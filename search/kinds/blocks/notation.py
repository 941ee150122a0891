"""Answers in a blocks world: stacks from the bottom up, or moves such as "A to II" and "C on table"."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any

from search.errors import InputError
from search.problems.notation import ARROW, Names, Notation, Obstacle, Reading, Written, pieces

PLATFORM_NAMES = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")

_NESTED = re.compile(r"[\[(]\s*[\[(]")
_BETWEEN_LISTS = re.compile(r"[])][\s,]*[\[(]")
_REMARK = re.compile(r"\([^()0-9]*\)")
_TABLE = re.compile(r"table|floor|ст[оі]л", re.IGNORECASE)


class StackNotation(Notation, ABC):
    hard_heuristics = ("pdb", "deadlock")

    @cached_property
    def _names(self) -> Names:
        return Names(self.problem.blocks)

    def state(self, text: str) -> Any:
        return self.problem.parse(" ".join(self._words(text)))

    def states(self, text: str) -> list[Written]:
        return self.each_state(pieces(text, self.between_states + ("" if _NESTED.search(text) else "|,")))

    def solution(self, text: str) -> list[Reading]:
        if "/" in text or _NESTED.search(text) or self._begins_with_state(text):
            return super().solution(text)
        moves = [Written(offset, self._move(move, offset)) for offset, move in pieces(text, r"[\n;]|,(?![^()]*\))")]
        return [self.played(moves, self._play)]

    def other_goals(self, last: Any) -> list[Any]:
        upside_down = tuple(stack[::-1] for stack in self.problem.goal)
        return [type(self.problem)(self.problem.start, goal) for goal in (upside_down, last) if goal]

    def small_problem(self, rng: Random) -> Any:
        return replace(self.problem, start=self.near(self.problem.goal, rng))

    @abstractmethod
    def _target(self, word: str) -> Any:
        """Where a move goes, as `Problem.move` gives it. A KeyError if the word names no place."""

    @abstractmethod
    def _exists(self, block: str, target: Any) -> bool: ...

    def _begins_with_state(self, text: str) -> bool:
        return False

    def _words(self, text: str) -> list[str]:
        """The blocks, in the problem's own spelling, and the slashes. Names of one letter may run together."""
        if _NESTED.search(text):
            text = re.sub(r"[][()'\",]", " ", _BETWEEN_LISTS.sub("/", text))
        words = re.findall(r"\S" if self._names.lengths == [1] else r"/|[^\s/]+", _REMARK.sub("", text))
        return [self._names.find(word) or word for word in words]

    def _move(self, text: str, offset: int) -> tuple[str, Any]:
        """The first block that is named goes to the last place that is."""
        words = re.sub(rf"{ARROW}|[():>,]", " ", text.replace("↓", " table")).rstrip(". ").split()
        words = [part for word in words for part in ([word] if self._names.find(word) else re.split("[-–—]", word))]
        try:
            return next(filter(None, map(self._names.find, words[:-1]))), self._target(words[-1])
        except (StopIteration, KeyError):
            example = self.solution_examples()[0]
            raise InputError("answer-bad-move", value=text, example=example, offset=offset) from None

    def _play(self, state: Any, move: tuple[str, Any]) -> Any:
        block, target = move
        for child, _ in self.problem.successors(state):
            made = self.problem.move(state, child)
            if (made.piece, made.target) == move:
                return child
        above = {below: upper for stack in state for below, upper in pairwise(stack)}
        if block in above:
            return Obstacle("covered", block, above[block])
        if above.get(target, block) != block:
            return Obstacle("covered", target, above[target])
        return Obstacle("there" if self._exists(block, target) else "nowhere", block)


class PlatformNotation(StackNotation):
    def solution_examples(self) -> list[str]:
        block = self.problem.blocks[0]
        return [f"{block} → {PLATFORM_NAMES[1]}", f"{block}-2"]

    def _target(self, word: str) -> int:
        if re.fullmatch(r"[0-9]{1,3}", word):
            return int(word) - 1
        return {name: number for number, name in enumerate(PLATFORM_NAMES)}[word.upper()]

    def _exists(self, block: str, target: Any) -> bool:
        return target in range(len(self.problem.goal))


class TableNotation(StackNotation):
    def solution_examples(self) -> list[str]:
        block = self.problem.blocks[0]
        return [f"{block} → {self.problem.blocks[-1]}", f"{block}↓"]

    def _begins_with_state(self, text: str) -> bool:
        """One stack needs no slash, but it names every block and nothing else."""
        first = next(pieces(text, self.between_states + "|,"), Written(0, ""))
        return bool(sorted(self._words(first.what)) == self.problem.blocks)

    def _target(self, word: str) -> str | None:
        block = self._names.find(word)
        if block is None and not _TABLE.match(word):
            raise KeyError(word)
        return block

    def _exists(self, block: str, target: Any) -> bool:
        return bool(target != block)
