"""The fine step: which lines of the algorithm one step of the search passes through."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from explorer.wording.algorithms import Line, lines_of, passes_goals
from search.history.trace import Status, Trace

if TYPE_CHECKING:
    from explorer.state.current_run import Run

# Lines that look ahead to the next step and change nothing.
_LOOKING_AHEAD = ("start-goal", "child-goal", "again", "stop", "empty", "level", "within")


class Stage(Enum):
    TAKEN = auto()
    """The node has left OPEN, and nothing more has happened."""
    EXPANDED = auto()
    """Its children are known, but not on OPEN yet."""
    INSERTED = auto()
    """They are on OPEN, and the nodes that it discards still are."""
    DONE = auto()


class LineRoute(NamedTuple):
    visited: list[int]
    """Indexes of lines, in order. A step runs from taking a node to just before taking the next."""
    rest: int
    """The line that stays lit after a whole step."""
    ending: str | None
    """SOLVED or FAILED if the step leaves the chart."""


NO_LINES = LineRoute([], 0, None)


def line_route(lines: list[Line], trace: Trace, step: int) -> LineRoute:
    places = {line.key: place for place, line in enumerate(lines)}
    visited: list[int] = []
    place = places["take"] if step else 0
    while place not in visited and not (visited and lines[place].key == "take"):
        line = lines[place]
        visited.append(place)
        if line.jump is None or (line.question and not _answer(line.key, trace, step)):
            place += 1
        elif line.jump in places:
            place = places[line.jump]
        else:
            return LineRoute(visited, place, line.jump)
    return LineRoute(
        visited, next(place for place in reversed(visited) if lines[place].key not in _LOOKING_AHEAD), None
    )


def stage(run: Run) -> Stage:
    return Stage.DONE if run.trace is None else stage_at(run.trace, run.step, run.phase)


def stage_at(trace: Trace, step: int, phase: int | None) -> Stage:
    if phase is None:
        return Stage.DONE
    lines = lines_of(trace)
    visited = line_route(lines, trace, step).visited
    ahead = {lines[place].key for place in visited[visited.index(phase) + 1 :]} if phase in visited else set()
    if step == 0 or not ahead & {"insert", "start", "back-up"}:
        return Stage.INSERTED if "discard" in ahead else Stage.DONE
    return Stage.TAKEN if "expand" in ahead else Stage.EXPANDED


def _answer(question: str, trace: Trace, step: int) -> bool:
    outcome = trace.outcome if step == trace.steps else None
    emptied = outcome in ("no-solution", "depth-limit", "stuck") or (outcome == "solved" and passes_goals(trace))
    exhausted = emptied and step > 0
    match question:
        case "start-goal" | "child-goal":
            born = slice(trace.size_at(step - 1) if step else 0, trace.size_at(step))
            return Status.GOAL in trace.status(born, step)
        case "goal":
            return trace.is_goal(int(trace.taken[step - 1]))
        case "limit":
            return trace.is_cut(int(trace.taken[step - 1]))
        case "beaten":
            return trace.is_beaten(step)
        case "level":
            waiting = trace.open_rows(step)
            return len(waiting) > 0 and trace.depth[waiting[0]] == trace.depth[trace.taken[step - 1]]
        case "within":
            return not trace.back_ups(step)
        case "stop":
            return outcome == "solved"
        case "empty":
            new_pass = step > 0 and trace.iteration_at(step) is not trace.iteration_at(step - 1)
            return exhausted or (new_pass and trace.method.deepening)
    return exhausted
