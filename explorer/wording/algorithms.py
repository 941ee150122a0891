"""Each method as numbered lines, true to its conventions and direction. The same lines make the flowchart."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from explorer.i18n import tr
from explorer.kind_view import directions_text
from explorer.wording.names import number
from search.methods.method import Conventions, Method

if TYPE_CHECKING:
    from search.history.trace import Trace

SOLVED, FAILED = "solved", "failed"


@dataclass(frozen=True)
class Line:
    """One box of the flowchart. Control passes to the next line unless it jumps."""

    key: str
    label: str
    """A few words for the flowchart."""
    text: str
    jump: str | None = None
    """The key of a line, or SOLVED or FAILED."""
    question: bool = False
    """A question jumps only when the answer is yes."""
    continues: bool = False
    """It shares the number of the line before it, as the course's texts say both in one step."""
    number: int = 0


def passes_goals(trace: Trace) -> bool:
    """Whether the search was told to go past its goal."""
    return len(trace.sides) == 1 and not trace.sides[0].rules.stop_at_goal


def lines_of(trace: Trace) -> list[Line]:
    return algorithm_lines(trace.method, passes_goals(trace))


def algorithm_lines(method: Method, past_goals: bool = False) -> list[Line]:
    """`method` must have its defaults filled in."""
    loops: dict[str, Callable[[Method], list[Line]]] = {
        "graph-search": partial(_graph_search, past_goals=past_goals),
        "deepening": _deepening,
        "hill-climbing": _hill_climbing,
        "beam": _beam,
        "branch-and-bound": _branch_and_bound,
        "rbfs": _recursive_best_first,
    }
    lines = loops[method.traits.loop](method)
    counts = accumulate(int(not line.continues) for line in lines)
    lines = [replace(line, number=count) for line, count in zip(lines, counts, strict=True)]
    numbers = {line.key: line.number for line in lines}
    return [_with_jump(line, numbers[line.jump]) if line.jump in numbers else line for line in lines]


def numbered_texts(lines: list[Line]) -> list[str]:
    """One paragraph for each number."""
    return [_join(*(line.text for line in group)) for _, group in groupby(lines, lambda line: line.number)]


def f_formula(method: Method) -> str:
    if method.f is not None:
        return method.f
    if method.weight != 1:
        return f"g + {number(method.weight)} × h"
    return method.traits.f or "g + h"


def _definition(method: Method) -> str:
    """Kept on one line, unless it is the user's own and may be long."""
    return f"f = {method.f}" if method.f else f"f = {f_formula(method)}".replace(" ", "\xa0")


def _with_jump(line: Line, target: int) -> Line:
    if line.question:
        return replace(line, text=line.text.replace("{line}", str(target)))
    return replace(line, text=_join(line.text, tr("Go to ({line}).", line=target)))


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _ask(key: str, label: str, text: str, jump: str) -> Line:
    return Line(key, label, text, jump, question=True)


def _graph_search(method: Method, past_goals: bool) -> list[Line]:
    """Numbered as in the course: breadth-first has five steps, uniform cost six and ordered search eight."""
    early, both = method.tests_on_generation and not past_goals, method.direction == "both"
    lines = [
        _start(method),
        _continuing(_start_is_goal()) if early else None,
        _meeting_is_best(method) if both else None,
        _all_examined() if past_goals else _empty(method),
        _take(method),
        None if early or both else _note_goal() if past_goals else _is_goal(),
        None if method.depth_limit is None else _at_limit(method.depth_limit),
        _expand(method),
        *_placing(method),
        _child_is_goal() if early else None,
        _meet() if both else None,
        Line("again", tr("Repeat"), "", "stop" if both else "empty", continues=early),
    ]
    return [line for line in lines if line is not None]


def _continuing(line: Line) -> Line:
    return replace(line, continues=True)


def _placing(method: Method) -> list[Line]:
    """Ordered search has a step for the new children and one for the repeats. The others do it all in one."""
    repeats, insert = _repeats(method), _insert(method)
    new = {
        "all": tr("Put the children whose states are new on OPEN, with pointers to n."),
        "closed": tr("Put the children whose states are not on CLOSED on OPEN, with pointers to n."),
    }.get(method.conventions.repeats)
    if repeats and new and method.best_first and method.uses_h:
        rest = _join(tr("Drop any other child."), _replacing(method))
        return [replace(insert, text=new), replace(repeats, text=rest)]
    return [_continuing(line) for line in (repeats, insert) if line]


def _deepening(method: Method) -> list[Line]:
    if method.uses_f:
        first = tr("Set the bound to f of the start, where {f}.", f=_definition(method))
        rise = tr("Raise the bound to the least f that was over it.")
        over = _ask(
            "limit", tr("f over the bound?"), tr("If f of n is over the bound, cut n off and go to ({line})."), "empty"
        )
        tests = [over, _is_goal()]
    else:
        first, rise = tr("Set the depth bound to 0."), tr("Raise the bound by 1.")
        deep = tr("If n is as deep as the bound, cut it off and go to ({line}).")
        tests = [_is_goal(), _ask("limit", tr("At the bound?"), deep, "empty")]
    return [
        Line("bound", tr("Set the bound"), first),
        _start(method),
        _ask("empty", tr("OPEN empty?"), tr("If OPEN is empty, go to ({line})."), "uncut"),
        _take_first(),
        *tests,
        _expand(method),
        _on_path(),
        replace(_insert(method), jump="empty"),
        _ask("uncut", tr("Nothing cut off?"), tr("If the bound cut nothing off, stop: there is no solution."), FAILED),
        Line("raise", tr("Raise the bound"), rise, "start"),
    ]


def _hill_climbing(method: Method) -> list[Line]:
    stuck = tr("If no child has a smaller h than n, discard them all and stop: the search is stuck.")
    climb = tr("Put the first child of least h on OPEN, with a pointer to n, and discard the others.")
    return [
        _start(method, tr("Of several, keep only the first of least h.")),
        Line("take", tr("The node n to CLOSED"), tr("Move the one node of OPEN to CLOSED and call it n.")),
        _is_goal(),
        _expand(method),
        _on_path(),
        _ask("stuck", tr("No child has less h?"), stuck, FAILED),
        Line("insert", tr("Keep the best child"), climb, "take"),
    ]


def _beam(method: Method) -> list[Line]:
    empty = tr("If OPEN is empty, stop: the search is stuck or, if it discarded nothing, there is no solution.")
    insert = tr("Put the children on OPEN, in the next level, which is sorted by h.")
    level = tr("If OPEN still holds a node of n's level, go to ({line}).")
    keep = tr("Keep the first {width} of OPEN and discard the rest.", width=method.width)
    return [
        _start(method, tr("Of several, keep the {width} of least h.", width=method.width)),
        _ask("empty", tr("OPEN empty?"), empty, FAILED),
        _take(method),
        _is_goal(),
        _expand(method),
        Line("repeats", tr("Drop repeats"), tr("Drop a child whose state is on OPEN or CLOSED.")),
        Line("insert", tr("Children to the next level"), insert),
        _ask("level", tr("More of n's level?"), level, "empty"),
        Line("discard", tr("Keep the best {width}", width=method.width), keep, "empty"),
    ]


def _branch_and_bound(method: Method) -> list[Line]:
    done = tr("If OPEN is empty and there is a best solution, stop: it is the answer.")
    beaten = tr("If f of n is no less than the best solution's cost, cut n off and go to ({line}).")
    better = tr("If n is a goal, its path becomes the best solution: go to ({line}).")
    return [
        _start(method, tr("Of several, the least f comes first.")),
        _ask("stop", tr("OPEN empty, best known?"), done, SOLVED),
        _empty(method),
        _take_first(),
        _ask("beaten", tr("f ≥ the best cost?"), beaten, "stop"),
        _ask("goal", tr("A goal, the new best?"), better, "stop"),
        *([] if method.depth_limit is None else [replace(_at_limit(method.depth_limit), jump="stop")]),
        _expand(method),
        _on_path(),
        replace(_insert(method), jump="stop"),
    ]


def _recursive_best_first(method: Method) -> list[Line]:
    descend = tr(
        "Descend to the first child of least F (at first, to the start) and call it n. "
        "Its limit is the smaller of its parent's limit and the least F of its siblings."
    )
    value = tr("Give each child a value F: the larger of its f and n's F.")
    within = tr("If the least F of n's children is finite and within n's limit, go to ({line}).")
    back_up = tr("Back up: n's F becomes that least F, or ∞ if it has no children. Forget them, and call n's parent n.")
    return [
        _start(method, tr("Its value F is its f, and there is no limit yet.")),
        Line("take", tr("Descend to least F: n"), descend),
        _is_goal(),
        _expand(method),
        _on_path(),
        Line("insert", tr("Give each child its F"), value),
        _ask("within", tr("Least F within the limit?"), within, "take"),
        Line("back-up", tr("Back up and forget"), back_up),
        _ask("empty", tr("Start's F is ∞?"), tr("If every start's F is ∞, stop: there is no solution."), FAILED),
        Line("again", tr("Repeat"), "", "within"),
    ]


def _take_first() -> Line:
    return Line("take", tr("Take the first node, n"), tr("Take the first node off OPEN and call it n."))


def _start(method: Method, more: str = "") -> Line:
    if method.direction == "both":
        text = tr("Put the start on the forward OPEN and the goal on the backward OPEN.")
        return Line("start", tr("Start and goal to OPEN"), text)
    if method.direction == "backward":
        text = tr("Put the goal on OPEN. The search runs backward, so below “goal” means the start.")
        return Line("start", tr("Goal to OPEN"), _join(text, more))
    return Line("start", tr("Start to OPEN"), _join(tr("Put the start on OPEN."), more))


def _start_is_goal() -> Line:
    return _ask("start-goal", tr("Already a goal?"), tr("If it is a goal already, stop: solved."), SOLVED)


def _is_goal() -> Line:
    return _ask("goal", tr("Is n a goal?"), tr("If n is a goal, stop: its pointers give the solution."), SOLVED)


def _note_goal() -> Line:
    return _ask("goal", tr("Is n a goal?"), tr("If n is a goal, leave it unexpanded and go to ({line})."), "empty")


def _all_examined() -> Line:
    text = tr("If OPEN is empty, stop: the cheapest goal that was met gives the solution.")
    return _ask("empty", tr("OPEN empty?"), text, SOLVED)


def _child_is_goal() -> Line:
    text = tr("If one of them is a goal, stop: its pointers give the solution.")
    return _ask("child-goal", tr("Is a child a goal?"), text, SOLVED)


def _at_limit(limit: int) -> Line:
    text = tr("If n is at depth {limit}, leave it unexpanded and go to ({line}).", limit=limit, line="{line}")
    return _ask("limit", tr("At the depth limit?"), text, "empty")


def _empty(method: Method) -> Line:
    if method.direction == "both":
        text = tr("If either OPEN is empty and the sides have not met, stop: there is no solution.")
    elif method.depth_limit is not None:
        text = tr("If OPEN is empty, stop: no solution was found within the limit.")
    else:
        text = tr("If OPEN is empty, stop: there is no solution.")
    return _ask("empty", tr("OPEN empty?"), text, FAILED)


def _meeting_is_best(method: Method) -> Line:
    if method.uses_h:
        text = tr("If the least f on either OPEN is at least μ, the cost of the best meeting, stop: solved.")
    elif method.uses_f:
        text = tr("If the least g of the two OPENs add up to at least μ, the cost of the best meeting, stop: solved.")
    else:
        text = tr("If the least depths of the two OPENs add up to at least μ, the shortest meeting, stop: solved.")
    return _ask("stop", tr("μ unbeatable?"), text, SOLVED)


def _meet() -> Line:
    text = tr("If the other side has reached a child too, the sides meet there: keep the best meeting as μ.")
    return Line("meet", tr("Keep the best meeting, μ"), text)


def _take(method: Method) -> Line:
    turn = tr("The sides take turns, forward first.") if method.direction == "both" else ""
    if method.manual:
        return Line("take", tr("You pick n"), tr("Pick any node on OPEN, move it to CLOSED and call it n."))
    if not method.best_first:
        text = tr("Move the first node of OPEN to CLOSED and call it n.")
        return Line("take", tr("First node n to CLOSED"), _join(turn, text))
    text = tr("Move the node with the least f from OPEN to CLOSED and call it n.")
    return Line("take", tr("Least f: n to CLOSED"), _join(turn, text, _ties(method)))


def _ties(method: Method) -> str:
    by_default = (
        tr("Ties go to a goal, then the smaller h, then the oldest.")
        if method.uses_h
        else tr("Ties go to a goal, then the oldest.")
    )
    return {
        "default": by_default,
        "oldest": tr("Ties go to the oldest."),
        "newest": tr("Ties go to the newest."),
        "alphabetical": tr("Ties go in alphabetical order."),
    }[method.conventions.ties]


def _expand(method: Method) -> Line:
    backward = method.direction == "backward"
    text = tr("Expand n by the inverse moves.") if backward else tr("Expand n: make its children.")
    order = {
        "given": "",
        "reversed": tr("They come in reverse order."),
        "alphabetical": tr("They come in alphabetical order."),
    }.get(method.conventions.successor_order)
    if order is None:
        order = tr(
            "They come in this order: {directions}.", directions=directions_text(method.conventions.successor_order)
        )
    informed = tr("Skip the moves that no optimal plan needs.") if method.informed else ""
    value = tr("Give each its {f}.", f=_definition(method)) if method.uses_f else ""
    return Line("expand", tr("Expand n"), _join(text, informed, order, value))


def _on_path() -> Line:
    return Line("repeats", tr("Drop repeats"), tr("Drop a child whose state is on the path to n."))


def _repeats(method: Method) -> Line | None:
    rules = method.conventions if method.takes("repeats") else Conventions(move_to_front=True)
    if rules.repeats == "none":
        return None
    if rules.repeats == "path":
        return _on_path()
    if rules.repeats == "closed":
        drop = tr("Drop a child whose state is on CLOSED.")
    else:
        drop = tr("Drop a child whose state is on OPEN or CLOSED.")
    moves = method.depth_first and rules.move_to_front and rules.repeats == "all"
    moved = tr("But a repeat of a node on OPEN takes its place and so moves to the front.") if moves else ""
    return Line("repeats", tr("Drop repeats"), _join(drop, moved, _replacing(method)))


def _replacing(method: Method) -> str:
    """The exception to dropping repeats. Under greedy search f is h, which a new path cannot lower."""
    by_f = method.best_first and "g" in method.traits.f
    rules = method.conventions
    if not (by_f or method.depth_limit is not None) or (rules.repeats == "closed" and not rules.reopen):
        return ""
    # Uniform cost closes a state at its least g, so it reopens only if the user picks the order.
    if by_f and rules.reopen and (method.uses_h or method.manual or rules.repeats == "closed"):
        return tr("But if its f is smaller, it replaces the old node, reopening a closed one.")
    if by_f:
        return tr("But if its f is smaller, it replaces an old node that is still on OPEN.")
    if rules.reopen:
        return tr("But if it is less deep, it replaces the old node, reopening a closed one.")
    return tr("But if it is less deep, it replaces an old node that is still on OPEN.")


def _insert(method: Method) -> Line:
    if method.best_first:
        return Line("insert", tr("Children to OPEN"), tr("Put the children on OPEN, with pointers to n."))
    if method.traits.order == "queue":
        text = tr("Put the children at the end of OPEN, with pointers to n.")
        return Line("insert", tr("Children to the end"), text)
    text = {
        "": tr("Put the children at the front of OPEN, with pointers to n."),
        "h": tr("Put the children at the front of OPEN, least h first, with pointers to n."),
        "f": tr("Put the children at the front of OPEN, least f first, with pointers to n."),
        "cost": tr("Put the children at the front of OPEN, the cheapest move first, with pointers to n."),
    }[method.traits.children_by]
    return Line("insert", tr("Children to the front"), text)
