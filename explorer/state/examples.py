"""The Examples menu. The problems are files in resources/examples; their words are here, to be translated."""

from dataclasses import replace
from typing import NamedTuple

from explorer.i18n import tr
from explorer.locations import resource
from search.files.native import ProblemFile, loads


class Example(NamedTuple):
    kind: str
    name: str
    title: str
    about: str
    """What to watch for."""

    def load(self) -> ProblemFile:
        text = resource("examples", f"{self.name}.json").read_text(encoding="utf-8")
        return replace(loads(text), title=self.title, about=self.about)


def examples() -> list[Example]:
    """The first of each kind is the one that its button opens."""
    by_kind = {"tiles": _tiles(), "blocks": _blocks(), "table": _table(), "graph": _graphs(), "tour": _tours()}
    return [Example(kind, name, *words) for kind, group in by_kind.items() for name, words in group.items()]


def first_example(kind: str) -> ProblemFile:
    return next(example for example in examples() if example.kind == kind).load()


def translated(file: ProblemFile, before: list[Example], after: list[Example]) -> ProblemFile:
    """`file`, in the new language if its words are an example's. The lists are `examples()` in the two languages."""
    for old, new in zip(before, after, strict=True):
        if (file.title, file.about) == (old.title, old.about):
            return replace(file, title=new.title, about=new.about)
    return file


def _tiles() -> dict[str, tuple[str, str]]:
    return {
        "nilsson-eight": (
            tr("The course's 8-puzzle"),
            tr("A* heads almost straight for the goal. Breadth-first needs 26 expansions for the same five moves."),
        ),
        "improve-a-node-on-open": (
            tr("A better path to an open node"),
            tr("A node on OPEN gets a smaller g and a new parent. Without that, A* would answer 13 instead of 11."),
        ),
        "depth-is-recomputed": (
            tr("Depth is recomputed"),
            tr("A closed state is met again nearer the start and reopened. Only so is the goal found within depth 7."),
        ),
        "start-is-goal": (tr("The start is the goal"), tr("The solution has no moves, and nothing is expanded.")),
        "hardest-eight": (
            tr("The hardest 8-puzzle"),
            tr("It takes 31 moves, and breadth-first visits nearly all 181,440 states. Zoom in anywhere."),
        ),
        "unsolvable": (
            tr("Two tiles swapped"),
            tr(
                "Parity proves that there is no solution. Search anyway to see the half of the space that is reachable."
            ),
        ),
        "fifteen": (
            tr("A 15-puzzle"),
            tr("Compare how many nodes A* needs with Manhattan distance, linear conflict and a pattern database."),
        ),
    }


def _blocks() -> dict[str, tuple[str, str]]:
    return {
        "course-blocks": (
            tr("The course's blocks"),
            tr("Press F10 twice and look at OPEN: three nodes tie at f = 6. The smaller h goes first, then the older."),
        ),
        "obstruction-overestimates": (
            tr("A heuristic that overestimates"),
            tr("With the Obstruction heuristic A* finds 7 moves. Choose Uniform cost, and it finds 6."),
        ),
        "ten-blocks": (
            tr("One tower of ten"),
            tr("It takes 22 moves. A strong heuristic, and the option to skip needless moves, make that quick."),
        ),
    }


def _table() -> dict[str, tuple[str, str]]:
    return {
        "sussman": (
            tr("Sussman's anomaly"),
            tr("Whichever of “A on B” and “B on C” is achieved first must be undone. The best plan interleaves them."),
        ),
    }


def _graphs() -> dict[str, tuple[str, str]]:
    return {
        "cheaper-path": (
            tr("A cheaper path"),
            tr("At step 2, g of v2 falls from 7 to 6 and its pointer turns to v1. Breadth-first settles for 7."),
        ),
        "reopening": (
            tr("Reopening"),
            tr("h is admissible but not consistent, so C is closed too early and comes back to OPEN at step 3."),
        ),
        "romania": (
            tr("Roads of Romania"),
            tr("On Russell and Norvig's map, A* finds the route of 418 km. Greedy search is quicker but finds 450."),
        ),
        "process-tree": (
            tr("Any leaf is a goal"),
            tr("A tree of process choices has two cheapest branches, ending at K and at L."),
        ),
        "several-starts": (tr("Several starts and goals"), tr("Both starts enter OPEN, and the nearest goal wins.")),
        "ties": (
            tr("Ties"),
            tr("C, D and B all reach g = 2. B got there last, by replacing its older node, so it is taken last."),
        ),
        "decimal-tie": (tr("Decimal costs"), tr("0.1 + 0.2 ties with 0.3 exactly, and the tie goes to the goal.")),
        "cut-then-reopened": (
            tr("Cut off, then reopened"),
            tr("C is cut at the depth limit, then reached higher up and expanded, so the failure is proved."),
        ),
    }


def _tours() -> dict[str, tuple[str, str]]:
    return {
        "four-cities": (
            tr("Four cities"),
            tr("Go on past the goal to build the complete graph of routes. Two of the six are optimal."),
        ),
    }
