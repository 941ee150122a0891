"""Sentences about one step: why its node was taken and what became of each child."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from explorer.catalog import view_of
from explorer.i18n import grouped, tr, trn
from explorer.wording.algorithms import f_formula
from explorer.wording.names import number

if TYPE_CHECKING:
    from search.history.explain import Child, Step
    from search.history.trace import Trace
    from search.problems.problem import Problem, Term

NAMED_RIVALS = 4


def node_name(trace: Trace, row: int) -> str:
    """Its number, and its name if states are names."""
    return f"#{row + 1} {trace.state(row)}" if trace.problem.has_named_states else f"#{row + 1}"


def value_names(trace: Trace) -> list[str]:
    """The values worth showing for a node. The one that matters most to the method comes last."""
    method = trace.method
    if method.uses_f:
        return ["g", "h", "f"] if method.uses_h else ["g", "f"]
    names = ["g", "depth"] if view_of(trace.problem.kind).shows_costs(trace.problem) else ["depth"]
    return [*names, "h"] if method.uses_h else names


def value_heading(name: str) -> str:
    return tr("depth") if name == "depth" else name


def brief_number(value: float) -> str:
    """Up to three decimal places, for the screen. A value that would then read as 0 is given whole."""
    return number(round(value, 3) or value)


def value_text(trace: Trace, name: str, row: int, form: Callable[[float], str] = number) -> str:
    return form(int(trace.depth[row]) if name == "depth" else getattr(trace, name)(row))


def values_text(trace: Trace, row: int, form: Callable[[float], str] = brief_number) -> str:
    return ", ".join(f"{value_heading(name)} = {value_text(trace, name, row, form)}" for name in value_names(trace))


def f_text(trace: Trace, row: int) -> str:
    """The sum behind f, such as `f = g + h = 2 + 3 = 5`."""
    formula, method = f_formula(trace.method), trace.method
    value = partial(value_text, trace, row=row, form=brief_number)
    parts = ["f", formula]
    if method.f is None and "+" in formula:
        parts.append(formula.replace("g", value("g")).replace("h", value("h")))
    return " = ".join([*parts, value("f")])


def node_summary(trace: Trace, row: int, mark: str | None = None) -> str:
    text = f"#{row + 1}: {trace.problem.text(trace.state(row))}\n{values_text(trace, row, number)}"
    return f"{text}\n{mark_name(mark, trace.replaces(row))}" if mark else text


def mark_name(mark: str, old: int | None) -> str:
    """A word or two for what a step did to a listed node. `old` is the node that it replaced."""
    if old is not None and mark == "replaces":
        return tr("replaces #{node}", node=old + 1)
    if old is not None and mark == "reopened":
        return tr("reopens #{node}", node=old + 1)
    names = {"new": tr("new"), "taken": tr("taken"), "goal": tr("goal"), "meets": tr("meeting"), "cut": tr("cut off")}
    return names[mark]


def reason_text(trace: Trace, step: Step) -> str:
    if step.reason == "manual":
        return tr("You chose it.")
    if step.reason == "only":
        return tr("It was the only node on OPEN.")
    if step.reason == "first":
        if trace.method.traits.order == "queue":
            return tr("It was first on OPEN: it had waited longest.")
        return tr("It was first on OPEN, where the latest children go.")
    f = value_text(trace, "f", step.row)
    if step.reason == "least-f":
        return tr("It had the least f on OPEN, {f}.", f=f)
    rivals = ", ".join(node_name(trace, row) for row in step.rivals[:NAMED_RIVALS])
    if len(step.rivals) > NAMED_RIVALS:
        rivals = tr("{nodes} and others", nodes=rivals)
    tie = tr("It shared the least f, {f}, with {rivals}.", f=f, rivals=rivals)
    return f"{tie} {_tie_text(trace, step)}"


def _tie_text(trace: Trace, step: Step) -> str:
    match step.reason:
        case "tie-goal":
            return tr("A goal wins a tie.")
        case "tie-h":
            mine, theirs = (value_text(trace, "h", row) for row in (step.row, step.rivals[0]))
            return tr("The smaller h won: {mine} against {theirs}.", mine=mine, theirs=theirs)
        case "tie-newest":
            return tr("The node that entered OPEN last won.")
        case "tie-name":
            return tr("The name that is first in the alphabet won.")
    if trace.method.uses_h and trace.method.conventions.ties == "default":
        rival = node_name(trace, step.rivals[0])
        return tr("It also shared the least h with {rival}, but entered OPEN first.", rival=rival)
    return tr("The node that entered OPEN first won.")


def action_text(trace: Trace, step: Step) -> str:
    if step.action == "goal":
        if trace.is_backward(step.row):
            return tr("It is the start, which a backward search aims at, so it is not expanded.")
        return tr("It is a goal, so it is not expanded.")
    if step.action == "cut":
        return _cut_text(trace, step)
    if not step.children:
        return tr("It has no children.")
    return trn("Expanding it gave {n} child:", "Expanding it gave {n} children:", len(step.children))


def _cut_text(trace: Trace, step: Step) -> str:
    iteration = trace.iteration_at(step.number - 1)
    if iteration is not None and trace.method.uses_f:
        f, bound = value_text(trace, "f", step.row), number(iteration.bound)
        return tr("Its f, {f}, is over the bound of {bound}, so it is cut off.", f=f, bound=bound)
    return tr("It is at the depth limit, {depth}, so it is not expanded.", depth=int(trace.depth[step.row]))


def fate_name(fate: str) -> str:
    return {
        "new": tr("New"),
        "dropped": tr("Dropped repeat"),
        "cheaper": tr("Better path"),
        "reopened": tr("Reopened"),
        "moved": tr("Moved to the front"),
    }[fate]


def fate_text(trace: Trace, step: Step, child: Child) -> str:
    if child.row is None:
        return _dropped_text(trace, step, child)
    if child.other is None:
        return _new_text(trace, child.row)
    old = f"#{child.other + 1}"
    if child.fate == "moved":
        return tr("It takes the place of {old}, and so moves to the front of OPEN.", old=old)
    name = "f" if trace.method.best_first else "depth"
    change = _comparison(name, value_text(trace, name, child.row), "<", value_text(trace, name, child.other))
    if child.fate == "reopened":
        return tr(
            "A better path ({change}): it replaces {old} of CLOSED and goes back on OPEN.", change=change, old=old
        )
    return tr("A better path ({change}): it replaces {old} on OPEN.", change=change, old=old)


def _new_text(trace: Trace, row: int) -> str:
    if trace.is_goal(row) and trace.method.tests_on_generation:
        return tr("It is a goal.")
    if trace.is_goal(row) and trace.method.direction != "both":
        return tr("A goal, but the test comes only when it is taken.")
    if trace.depth[row] == trace.method.depth_limit:
        return tr("It is at the depth limit and will not be expanded.")
    return ""


def _dropped_text(trace: Trace, step: Step, child: Child) -> str:
    method = trace.method
    if child.other is None:
        return tr("Its state was met before.")
    old = f"#{child.other + 1}"
    if method.deepening or method.conventions.repeats == "path":
        return tr("{old} on its own path has this state.", old=old)
    closed_at = trace.closed_at(child.other)
    if closed_at is None or closed_at > step.number:
        text = tr("{old} on OPEN has this state.", old=old)
    else:
        text = tr("{old} on CLOSED has this state.", old=old)
    if method.f is not None or not ("g" in method.traits.f or method.depth_limit is not None):
        return text
    if method.best_first:
        name, new, known = "g", round(trace.g(step.row) + child.cost, 9), trace.g(child.other)
    else:
        name, new, known = "depth", int(trace.depth[step.row]) + 1, int(trace.depth[child.other])
    if new < known:
        return f"{text} {tr('The new path is better, but reopening is off.')}"
    change = _comparison(name, number(new), "≥", number(known))
    return f"{text} {tr('The new path is no better ({change}).', change=change)}"


def _comparison(name: str, new: str, sign: str, old: str) -> str:
    return "\xa0".join((f"{value_heading(name)}:", new, sign, old))


def meeting_text(other: int, cost: float) -> str:
    return tr("It meets #{node} of the other side: together they cost {cost}.", node=other + 1, cost=number(cost))


def skipped_text(step: Step) -> str:
    return tr(
        "The informed operator skipped {skipped} of the {moves} possible moves: no optimal plan needs them.",
        skipped=step.skipped,
        moves=step.skipped + len(step.children),
    )


def iteration_text(trace: Trace, step: int) -> str:
    """The bound that the step was taken under, and the next one if it ended its iteration."""
    iteration, following = trace.iteration_at(max(step - 1, 0)), trace.iteration_at(step)
    if iteration is None or following is None:
        return ""
    if not iteration.kept:
        return tr("Last iteration, bound {bound}: only the solution's path is kept.", bound=number(iteration.bound))
    count = grouped(trace.iterations.index(iteration) + 1)
    text = tr("Iteration {count}, bound {bound}.", count=count, bound=number(iteration.bound))
    if following is iteration or not following.kept:
        return text
    return f"{text} {tr('This step ends it; the next bound is {bound}.', bound=number(following.bound))}"


def term_lines(problem: Problem, terms: Sequence[Term]) -> tuple[str, list[str]]:
    """The sum that makes h, and a line on each kind of addend in it."""
    view = view_of(problem.kind)
    texts = {"formula": "({pieces})", **view.term_texts()}
    groups: dict[str, list[Term]] = {}
    for term in terms:
        groups.setdefault(term.reason, []).append(term)
    addends: list[float] = []
    lines = []
    for reason, group in groups.items():
        total = sum(term.value for term in group)
        counted = len(groups) > 1 and reason not in view.itemised_terms
        addends += [total] if counted else [term.value for term in group]
        pieces = ", ".join(str(term.piece) for term in group if term.piece is not None)
        lines.append(f"{texts[reason].format(pieces=pieces)}:\xa0+{number(total)}")
    return " + ".join(map(number, addends)), lines
