"""Sentences for a student who practises a search: why a step is wrong, and hints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.i18n import tr, trn
from explorer.wording.algorithms import f_formula
from explorer.wording.names import definitions, heuristic_name, number
from explorer.wording.steps import (
    discarded_text,
    f_text,
    fate_text,
    node_name,
    step_values,
    term_lines,
    value_heading,
    value_names,
    value_text,
)
from search.practice.prediction import h_terms

if TYPE_CHECKING:
    from search.history.explain import Step
    from search.history.trace import Trace
    from search.methods.method import Method
    from search.practice.distance import Way
    from search.practice.guided_search import Objection
    from search.practice.prediction import Score, Slip
    from search.problems.problem import Problem


def card_title(trace: Trace, row: int) -> str:
    """A two-way search has both its OPENs on the cards, so an arrow tells the side."""
    side = "" if len(trace.sides) == 1 else " ←" if trace.is_backward(row) else " →"
    return f"#{row + 1}{side}"


def card_values(trace: Trace, row: int, step: int | None = None) -> str:
    """With a step, a recursive search's F after it too."""
    names = value_names(trace) if step is None else step_values(trace)
    return "  ".join(f"{value_heading(name)} {value_text(trace, name, row, step=step or 0)}" for name in names)


def objection_text(trace: Trace, objection: Objection) -> str:
    """Why the node is not next. It doesn't name the right one."""
    reason, row, expected = objection
    if row is None or reason == "not-generated":
        return tr("It is not on OPEN at this step.")
    if reason == "closed":
        return tr("It was taken at step {step}, and is not on OPEN now.", step=trace.closed_at(row))
    if reason == "discarded":
        return discarded_text(trace, row)
    if reason in _larger_values():
        name, text = _larger_values()[reason]
        mine, least = (value_text(trace, name, each, step=trace.steps) for each in (row, expected))
        return text.format(mine=mine, least=least)
    if reason == "larger-f":
        mine, least = (value_text(trace, "f", each) for each in (row, expected))
        return tr("Its f is {f}, but OPEN holds a node with f = {least}.", f=mine, least=least)
    if reason == "deeper":
        depths = {"depth": int(trace.depth[row]), "least": int(trace.depth[expected])}
        return tr("It is at depth {depth}, but a node of depth {least} is still waiting on OPEN.", **depths)
    if reason in ("larger-h", "tie-h"):
        values = {"h": value_text(trace, "h", row), "least": value_text(trace, "h", expected)}
        if reason == "tie-h":
            return tr("It has the least f, but a tie goes to the smaller h: {least} against its {h}.", **values)
        return tr("Its h is {h}, but another child of the same node has h = {least}.", **values)
    return {
        "not-latest": tr("A depth-first search goes on with the latest children, and it is not one of them."),
        "stays-below": tr("It has the least F, but the search stays in its subtree while that is within the limit."),
        "other-side": tr("The two sides take turns, and this step is the other side's."),
        "sibling-order": tr("Children of one node are taken in the order in which they were generated."),
        "queue-order": tr("Another node of the same depth has waited on OPEN longer."),
        "tie-goal": tr("It has the least f, but so has a goal, and a goal wins a tie."),
        "tie-oldest": tr("It has the least f, but this tie goes to the node that entered OPEN first."),
        "tie-newest": tr("It has the least f, but a tie goes to the node that entered OPEN last."),
        "tie-name": tr("It has the least f, but a tie goes to the name that is first in the alphabet."),
    }[reason]


def _larger_values() -> dict[str, tuple[str, str]]:
    """For each of these objections, the value that it compares and its sentence."""
    return {
        "dearer-move": ("g", tr("Its g is {mine}, but a cheaper move leads to a sibling with g = {least}.")),
        "larger-f-sibling": ("f", tr("Its f is {mine}, but a sibling has f = {least}.")),
        "larger-h-level": ("h", tr("Its h is {mine}, but another node of its level has h = {least}.")),
        "larger-value": ("F", tr("Its F is {mine}, but OPEN holds a node with F = {least}.")),
    }


def node_hint(method: Method, any_tie: bool) -> str:
    if method.traits.order == "queue":
        rule = tr("Take the node that has waited on OPEN longest.")
    elif method.traits.forgets:
        rule = tr("Take the node with the least F. A tie goes to the deeper node, then to the lower number.")
    elif method.traits.order == "level":
        rule = tr("Of the least deep nodes on OPEN, take the one with the least h. A tie goes to the lower number.")
    elif method.traits.children_by == "cost":
        rule = tr("Of the latest children still on OPEN, take the one that the cheapest move leads to.")
    elif method.traits.children_by == "f":
        rule = tr("Of the latest children still on OPEN, take the one with the least f.")
    elif method.traits.children_by == "h":
        rule = tr("Of the latest children still on OPEN, take the one with the least h.")
    elif not method.best_first:
        rule = tr("Of the latest children still on OPEN, take the first.")
    else:
        ties = {
            "default": tr("A tie goes to a goal, then to the smaller h, then to the lower number.")
            if method.uses_h
            else tr("A tie goes to a goal, then to the lower number."),
            "oldest": tr("A tie goes to the lower number."),
            "newest": tr("A tie goes to the higher number."),
            "alphabetical": tr("A tie goes to the name that is first in the alphabet."),
        }
        rule = f"{tr('Take the node with the least f.')} {'' if any_tie else ties[method.conventions.ties]}".strip()
    return f"{rule} {tr('The two sides take turns, forward first.')}" if method.direction == "both" else rule


def children_hint(problem: Problem, method: Method, fields: tuple[str, ...]) -> str:
    hints = {
        "g": tr("g is the parent's g plus the cost of the move."),
        "h": "".join(definitions(problem, [method]).values())
        or tr("h is the estimate for the child's own state: {heuristic}.", heuristic=heuristic_name(method.heuristic)),
        "f": f"f = {f_formula(method)}." if "f" in fields else "",
    }
    return " ".join([*(hints[name] for name in fields), tr("Look in the tree for states that were met before.")])


def slip_text(trace: Trace, step: Step, slip: Slip) -> str:
    child = step.children[slip.position]
    if child.row is None:
        return f"{tr('This child is dropped.')} {fate_text(trace, step, child)}"
    if slip.field == "dropped":
        why = (
            fate_text(trace, step, child)
            if child.other is not None
            else tr("No node that it is checked against has its state.")
        )
        return f"{tr('This child is kept.')} {why}"
    if slip.field == "g":
        addends = {"g": value_text(trace, "g", step.row), "cost": number(child.cost)}
        return tr("g is the parent's g plus the cost of the move: {g} + {cost}.", **addends)
    if slip.field == "f":
        return f_text(trace, child.row).rpartition(" = ")[0] + "."
    terms = h_terms(trace, step.row, child.state)
    if not terms:
        return tr("For this state h is {h}.", h=value_text(trace, "h", child.row))
    total, lines = term_lines(trace.problem, terms)
    return "\n".join([f"h = {total}", *lines])


def score_text(score: Score) -> str:
    parts = [tr("Right first time: {right} of {asked}", right=score.right, asked=score.asked)]
    if score.mistakes:
        parts.append(trn("{n} mistake", "{n} mistakes", score.mistakes))
    if score.hints:
        parts.append(trn("{n} hint", "{n} hints", score.hints))
    return " · ".join(parts)


def distance_text(way: Way) -> str:
    if way.least == float("inf"):
        return tr("The goal can't be reached from here.")
    if way.exact:
        return tr("Still to go: {cost}", cost=number(way.cost))
    if way.states:
        return tr("Still to go: from {least} to {cost}", least=number(way.least), cost=number(way.cost))
    return tr("Still to go: at least {least}", least=number(way.least))


def picked_text(trace: Trace, row: int) -> str:
    node = node_name(trace, row)
    if trace.is_cut(row):
        return tr("Right: {node} is taken, but cut off and not expanded.", node=node)
    return tr("Right: {node} is next.", node=node)
