"""Sentences about one step: why its node was taken and what became of each child."""

from __future__ import annotations

import math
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


def step_values(trace: Trace) -> list[str]:
    """The same, for a view of one step: a recursive search adds F, the value that it backs up."""
    return value_names(trace) + ["F"] * trace.method.traits.forgets


def value_heading(name: str) -> str:
    return tr("depth") if name == "depth" else name


def brief_number(value: float) -> str:
    """Up to three decimal places, for the screen. A value that would then read as 0 is given whole."""
    return number(round(value, 3) or value)


def value_text(trace: Trace, name: str, row: int, form: Callable[[float], str] = number, step: int = 0) -> str:
    """Only F depends on the step."""
    if name == "F":
        return form(trace.value(row, step) or 0)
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
    if (iteration := trace.iteration_at(step.number - 1)) and not iteration.kept:
        return tr("It is on the solution's path. The steps around it were not kept.")
    if descent := trace.descent(step.number):
        return _descent_text(trace, step, *descent)
    if trace.method.traits.order == "level" and trace.parent[step.row] >= 0:
        h = value_text(trace, "h", step.row)
        if trace.method.takes("width"):
            return tr("It was next in its level, which is taken in the order of h. Its h is {h}.", h=h)
        before = value_text(trace, "h", int(trace.parent[step.row]))
        return tr("It was the child of least h, {h}, which is less than its parent's {before}.", h=h, before=before)
    if step.reason == "only":
        return tr("It was the only node on OPEN.")
    if step.reason == "first":
        if trace.method.traits.order == "queue":
            return tr("It was first on OPEN: it had waited longest.")
        if trace.parent[step.row] < 0 or trace.method.traits.order == "level":
            return tr("It was the first start on OPEN.")
        return {
            "cost": tr("It was first on OPEN, where the latest children go, the cheapest move first."),
            "f": tr("It was first on OPEN, where the latest children go, least f first."),
        }.get(trace.method.traits.children_by, tr("It was first on OPEN, where the latest children go."))
    f = value_text(trace, "f", step.row)
    if step.reason == "least-f":
        return tr("It had the least f on OPEN, {f}.", f=f)
    rivals = _some_nodes(trace, step.rivals)
    tie = tr("It shared the least f, {f}, with {rivals}.", f=f, rivals=rivals)
    return f"{tie} {_tie_text(trace, step)}"


def _descent_text(trace: Trace, step: Step, value: float, limit: float) -> str:
    facts = {"value": number(value), "limit": number(limit)}
    if trace.parent[step.row] < 0:
        text = tr("It was the start of least F, {value}. Its limit is {limit}.", **facts)
    else:
        text = tr("It had the least F of its parent's children, {value}. Its limit is {limit}.", **facts)
    if (first := trace.closed_at(step.row)) == step.number:
        return text
    return (
        f"{text} {tr('It was first taken at step {step}, so its children are made again.', step=grouped(first or 0))}"
    )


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
        if trace.method.traits.moves_on == "past-goals":
            return tr(
                "It is a goal, so its path becomes the best solution, at cost {cost}.", cost=number(trace.g(step.row))
            )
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
    if trace.is_beaten(step.number):
        f, best = value_text(trace, "f", step.row), number(trace.best_cost(step.number - 1))
        return tr("Its f, {f}, is no less than the best cost, {best}, so it is cut off.", f=f, best=best)
    if iteration is not None and trace.method.deepening and trace.method.uses_f:
        f, bound = value_text(trace, "f", step.row), number(iteration.bound)
        return tr("Its f, {f}, is over the bound of {bound}, so it is cut off.", f=f, bound=bound)
    return tr("It is at the depth limit, {depth}, so it is not expanded.", depth=int(trace.depth[step.row]))


def aftermath(trace: Trace, step: int, by_state: bool = False) -> list[str]:
    """What a step did once its children were made: the nodes that it discarded, and the values that it backed up."""
    sentences, name = [], _state_text if by_state else node_name
    if len(rows := trace.discarded_by(step)):
        nodes = _some_nodes(trace, rows[: NAMED_RIVALS + 1].tolist(), name)
        if trace.method.takes("width"):
            text = tr(
                "The next level keeps its first {width}. Discarded: {nodes}.", width=trace.method.width, nodes=nodes
            )
            sentences.append(text)
        elif len(trace.open_rows(step)):
            sentences.append(tr("Only the first child of least h is kept. Discarded: {nodes}.", nodes=nodes))
        else:
            h = value_text(trace, "h", int(trace.taken[step - 1]))
            sentences.append(tr("No child has h less than {h}, so the search is stuck.", h=h))
    for row, value, limit in trace.back_ups(step):
        facts = {"node": name(trace, row), "value": number(value), "limit": number(limit)}
        if value == math.inf:
            sentences.append(tr("Nothing is left to try below {node}, so its F becomes ∞.", node=facts["node"]))
        else:
            text = tr(
                "The least F below {node} is {value}, over its limit of {limit}: "
                "its children are forgotten and its F becomes {value}.",
                **facts,
            )
            sentences.append(text)
    return sentences


def _state_text(trace: Trace, row: int) -> str:
    return trace.problem.text(trace.state(row))


def _some_nodes(trace: Trace, rows: Sequence[int], name: Callable[[Trace, int], str] = node_name) -> str:
    nodes = ", ".join(name(trace, row) for row in rows[:NAMED_RIVALS])
    return tr("{nodes} and others", nodes=nodes) if len(rows) > NAMED_RIVALS else nodes


def discarded_text(trace: Trace, row: int) -> str:
    """Of a node whose status is DISCARDED."""
    step = trace.discarded_at(row)
    if step is None:
        return tr("It is forgotten. If the search comes back this way, it will be made again.")
    return tr("It was discarded at step {step}, and will never be taken.", step=grouped(step))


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
        return _new_text(trace, step, child.row)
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


def _new_text(trace: Trace, step: Step, row: int) -> str:
    if trace.discarded_at(row) == step.number:
        return tr("It is discarded.")
    if (descent := trace.descent(step.number)) and descent[0] > (trace.f(row) or 0):
        return tr("Its F is its parent's, {value}, which is larger than its f.", value=number(descent[0]))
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
    if (method.conventions.repeats if method.takes("repeats") else method.traits.repeats) == "path":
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
    if not trace.method.deepening:
        return best_text(trace, step)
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


def best_text(trace: Trace, step: int) -> str:
    """The best cost after this step, if the method goes on to better it."""
    if trace.method.traits.moves_on != "past-goals":
        return ""
    cost = trace.best_cost(step)
    return tr("No solution yet.") if cost == math.inf else tr("Best cost so far: {cost}.", cost=number(cost))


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
