"""How students write a kind's states and moves, and what their programs get wrong about it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from search.errors import InputError

State = Any

ARROW = r"(?<![-=])[-=]++>|[→⇒⟶]"

_GAP = re.compile(rf"(?:{ARROW}|(?<=\w) ?\([^()0-9\n]*\)|[\s,;:|>.()\[\]{{}}'\"–—-])")
_INSIDE_WORD = re.compile(r"(?<=\w)\w")
_LOOK_ALIKES = str.maketrans("авсенікмортх", "abcehikmoptx")  # Cyrillic and Latin, as capitals.


class Written(NamedTuple):
    """Something that was read, and where in the text it begins."""

    offset: int
    what: Any


class Obstacle(NamedTuple):
    """Why a move can't be made. Each kind has reasons of its own, which the application words."""

    reason: str
    piece: Any = None
    other: Any = None


class Reading(NamedTuple):
    """A solution's states from the start on. If a move is impossible, they end with None, and `obstacle` says why."""

    states: list[State | None]
    offsets: list[int]
    """Where each state, or the move to it, is written. Negative for one that was left out."""
    obstacle: Obstacle | None = None
    costs: Sequence[float] = ()
    """Of the moves that were named. Between two states that are merely listed, the cheapest move counts."""


class Notation:
    """As it stands, it reads what `Problem.text` writes, a state to a line. A kind adds its students' other forms."""

    between_states = rf"[\n;]|{ARROW}"
    has_names = True
    """Whether a word can be part of a state. If not, a line of words is a remark."""
    directions = ""
    """A letter for each way that a move can go, if a program may try them in any order. See `direction`."""
    hard_heuristics: tuple[str, ...] = ()
    """Those that nobody works out on paper, or writes into a first program."""

    def __init__(self, problem: Any) -> None:
        self.problem = problem

    def state(self, text: str) -> State:
        return self.problem.parse(text)

    def states(self, text: str) -> list[Written]:
        """A refusal has the `offset` of what it refuses."""
        return self.each_state(pieces(text, self.between_states))

    def solution(self, text: str) -> list[Reading]:
        """There are several readings where the text may mean several paths, as when the start is left out."""
        return self.from_start(self.states(text))

    def from_start(self, written: Sequence[Written]) -> list[Reading]:
        offsets, states = [each.offset for each in written], [each.what for each in written]
        if states and states[0] in self.problem.starts:
            return [Reading(states, offsets)]
        return [Reading([start, *states], [-1, *offsets]) for start in self.problem.starts]

    def from_zero(self) -> "Notation | None":
        """The same as programs write it, if states are numbers that the problem counts from 1."""
        return None

    def is_named_moves(self, text: str) -> bool:
        """Whether it lists moves by names of the user's own, which may look like labels, remarks or values."""
        return False

    def solution_examples(self) -> list[str]:
        """The beginning of a solution in each form other than a list of states."""
        return []

    def hidden_heuristics(self, backward: bool) -> tuple[str, ...]:
        """Those whose values a student must be told, having no way to work them out or read them off a picture."""
        return self.hard_heuristics

    def direction(self, state: State, child: State) -> str:
        """Which of `directions` leads to the child."""
        raise NotImplementedError

    def with_blank_counted(self, heuristic: str) -> Callable[[State], float] | None:
        """The heuristic as it comes out if the empty place is taken for a piece, where that can happen."""
        return None

    def other_goals(self, last: State | None) -> list[Any]:
        """The problem with each goal that a program is likely to have built in, and with the state where it ended."""
        return []

    def small_problem(self, rng: Random) -> Any:
        """A random problem that the same program can solve in a few steps, or None."""
        return None

    # For the kinds' own use.

    def each_state(self, texts: Iterable[Written]) -> list[Written]:
        states = []
        for offset, text in texts:
            try:
                states.append(Written(offset, self.state(text)))
            except InputError as error:  # Its own words would blame the problem's start or goal.
                raise self.bad_state(text, offset) from error
        return states

    def bad_state(self, text: str, offset: int = 0) -> InputError:
        start = self.problem.text(self.problem.starts[0])
        return InputError("answer-bad-state", value=" ".join(text.split()), start=start, offset=offset)

    def played(self, moves: Sequence[Written], play: Callable[[State, Any], State | Obstacle]) -> Reading:
        """Make the moves from the start, up to the first that is impossible."""
        states, offsets = [self.problem.starts[0]], [-1]
        for offset, move in moves:
            child = play(states[-1], move)
            offsets.append(offset)
            if isinstance(child, Obstacle):
                return Reading([*states, None], offsets, child)
            states.append(child)
        return Reading(states, offsets)

    def near(self, state: State, rng: Random) -> State:
        """Where a few random moves lead, none of them straight back."""
        before = state
        for _ in range(rng.randint(3, 12)):
            children = [child for child, _ in self.problem.successors(state) if child != before]
            before, state = state, rng.choice(children or [before])
        return state


def pieces(text: str, separator: str) -> Iterator[Written]:
    """What stands between the separators, without the spaces around it."""
    begin = 0
    for gap in re.finditer(rf"{separator}|\Z", text):
        piece = text[begin : gap.start()]
        if piece.strip():
            yield Written(gap.start() - len(piece.lstrip()), piece.strip())
        begin = gap.end()


class Names:
    """A problem's names, found in any letter case, and with Cyrillic letters for the Latin ones that they look like."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {name: name for name in names}
        self._loose = {_loosely(name): name for name in self._exact} | {name.lower(): name for name in self._exact}
        self.lengths = sorted({len(name) for name in self._exact}, reverse=True)

    def find(self, word: str) -> str | None:
        return self._exact.get(word) or self._loose.get(word.lower()) or self._loose.get(_loosely(word))

    def read(self, text: str, offset: int = 0) -> list[Written]:
        """Names may hold spaces and dashes, or be single letters run together, so take the longest that fits."""
        names, at = [], 0
        while at < len(text):
            ends = [] if text[at].isspace() else [at + length for length in self.lengths if at + length <= len(text)]
            if self.lengths != [1]:  # "A12" is not A1 followed by 2.
                ends = [end for end in ends if not _INSIDE_WORD.match(text, end)]
            if name := next(filter(None, (self.find(text[at:end]) for end in ends)), None):
                names.append(Written(offset + at, name))
                at += len(name)
            elif gap := _GAP.match(text, at):
                at = gap.end()
            else:
                raise InputError("answer-unknown-name", value=re.split(r"[\s,;]", text[at:])[0], offset=offset + at)
        return names


def _loosely(name: str) -> str:
    return name.lower().translate(_LOOK_ALIKES)
