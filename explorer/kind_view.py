"""All that the application knows about one kind of problem. It has no Qt, so the command line shares its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.i18n import tr

if TYPE_CHECKING:
    from search.problems.problem import Move, Problem

Words = dict[str, str]
TitledWords = dict[str, tuple[str, str]]


class Arrangement(NamedTuple):
    """Shares of the window's three columns, and of the rows of the outer two. A user's own are kept under `name`."""

    name: str
    columns: tuple[int, ...]
    left: tuple[int, ...]
    right: tuple[int, ...]


def directions_text(letters: str) -> str:
    """An order of moves such as `UDLR`, in words."""
    words = {"L": tr("left"), "U": tr("up"), "R": tr("right"), "D": tr("down")}
    return ", ".join(words[letter] for letter in letters)


class KindView(ABC):
    """Classes that need Qt are given as `module:class` in the kind's folder, and are loaded on first use."""

    painter: str
    """A `StatePainter`."""
    paper: str | None = None
    """A `Paper`, where the default one doesn't suit its reports and worksheets."""
    editor: str | None
    """A widget made from the document and the run. Without one, the goal is shown in its place."""
    play_canvas: str | None = None
    """A `PieceCanvas` for Solve it yourself. Without one, moves are picked from cards."""
    statement: str | None = None
    """A widget made from the problem, for a student who needs more than its picture."""
    statement_height = 120
    """Of the statement or the picture in Practice, out of 620."""

    editing = Arrangement("canvas", (400, 650, 290), (420, 210), (390, 240))
    presents_map = False
    """Whether a presentation begins with the map in the tree's place."""

    names_moves = True
    """Whether a move says more than the state that it leads to. If not, an edge of the tree carries its cost."""
    draws_goal = False
    """Whether the painter has `paint_goal`."""
    thumbnails_use_positions = False
    is_course_puzzle = False
    """Whether its first example heads the Examples menu."""
    itemised_terms: tuple[str, ...] = ()
    """The reasons whose addends of h are listed piece by piece. The others are mere counts."""
    formula_examples: tuple[str, ...]

    def load(self, name: str) -> Any:
        return resolve_name(f"{self.__module__.rpartition('.')[0]}.{name}")

    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def examples(self) -> TitledWords:
        """For files in resources/examples, a title and what to watch for. The kind's button opens the first."""

    @abstractmethod
    def heuristic_titles(self) -> Words:
        """A name that several kinds use has one title."""

    @abstractmethod
    def heuristic_definitions(self) -> Words:
        """Exact enough to work h out by hand, where that can be done."""

    @abstractmethod
    def goal_text(self, problem: Any) -> str: ...

    @abstractmethod
    def move_label(self, move: Move) -> str:
        """A few signs, for an edge of the tree. Empty for a move that has no name."""

    @abstractmethod
    def move_text(self, move: Move) -> str: ...

    def is_empty_heuristic(self, problem: Any, heuristic: str | None) -> bool:
        """Whether it would read values of h that this problem doesn't have, and so is shown as h = 0."""
        return False

    def summary(self, problem: Any) -> str:
        """Which problem this is, in a few words."""
        return self.name()

    def move_rules(self, successor_order: str) -> str:
        """The cost of a move and the order of children, where the problem itself doesn't show them."""
        return ""

    def play_instructions(self) -> str:
        return tr("Pick where to go next.")

    def variable_meanings(self, problem: Any) -> Words:
        """For the names that its formulas can use."""
        return {}

    def term_texts(self) -> Words:
        """For the reasons of the addends of h. Each has a place for `{pieces}`."""
        return {}

    def obstacle_texts(self) -> Words:
        """For the reasons why a student's move can't be made."""
        return {}

    def reading_texts(self, count: int) -> Words:
        """For the codes of its own notes on how a file was read, and of its outline. `count` chooses the plural."""
        return {}

    def errors(self) -> Words:
        """For the codes of its own input errors."""
        return {}

    def unsolvable_reasons(self) -> Words:
        return {}

    def solvability_text(self, problem: Any) -> str:
        solvable, reason, facts = problem.solvability()
        if problem.partial and solvable:
            return tr("Solvable. This is part of a larger space.")
        if problem.partial and problem.starts:
            return tr("No solution in this part of the space.")
        return tr("Solvable") if solvable else self.unsolvable_reasons()[reason].format(**facts)

    def verdict(self, problem: Any) -> tuple[str, str]:
        """The line under the editor, and its tone."""
        return self.solvability_text(problem), "good" if problem.solvability().solvable else "bad"

    def bulk(self, problem: Any) -> int:
        """Its edges or cells, if those can be many. A bulky one is judged in the background, and has less undo."""
        return 0

    def shows_costs(self, problem: Any) -> bool:
        """False where the cost of a path is always its number of moves."""
        return True

    def has_map(self, problem: Any) -> bool:
        """Whether a presentation shows the painter's `search_picture`."""
        return False

    def worded_example(self, problem: Any) -> Problem:
        """An example's problem, with any words that it holds in the user's language."""
        return problem

    def new_problem(self, example: Any) -> Problem:
        """Something to start editing from, given the first example."""
        return example

    def why_start_is_fixed(self) -> str:
        """Only for a problem without `any_state_can_start`."""
        raise NotImplementedError


class PlacesView(KindView):
    """For a kind whose moves go from one named place to another."""

    names_moves = False

    def move_label(self, move: Move) -> str:
        return f"→{move.target}"

    def move_text(self, move: Move) -> str:
        return f"{move.source} → {move.target}"


class PuzzleView(KindView):
    """For a `Puzzle`: pieces are moved from a start to a goal."""

    editing = Arrangement("pieces", (300, 730, 310), (350, 280), (390, 240))
    draws_goal = True

    def goal_text(self, problem: Any) -> str:
        return problem.text(problem.goal)

    def summary(self, problem: Any) -> str:
        return f"{problem.text(problem.start)} → {self.goal_text(problem)}"

    def shows_costs(self, problem: Any) -> bool:
        return False

    def new_problem(self, example: Any) -> Problem:
        return example.starting_at(example.goal)
