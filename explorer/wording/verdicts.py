"""Sentences for a checked answer: its mistakes and their causes."""

from __future__ import annotations

import json
from itertools import groupby
from typing import TYPE_CHECKING

from explorer.catalog import view_of
from explorer.i18n import tr, trn
from explorer.wording.names import algorithm_name, heuristic_name, number
from explorer.wording.outcomes import move_text
from explorer.wording.practice import objection_text
from explorer.wording.steps import value_heading
from search.practice.causes import by_causes
from search.practice.miswritten import Miswritten

if TYPE_CHECKING:
    from collections.abc import Sequence

    from search.practice.causes import Explanation, Fault
    from search.practice.check import Verdict
    from search.practice.marking import Mistake
    from search.practice.solutions import SolutionVerdict
    from search.problems.problem import Problem

NAMED_ORDERS, NAMED_RULES = 3, 2


def summary_text(verdict: Verdict) -> str:
    if verdict.order is None and verdict.solution and all(each.what == "solution" for each in verdict.mistakes):
        return solution_text(verdict.problem, verdict.solution)
    if verdict.right and verdict.order:
        solution = solution_text(verdict.problem, verdict.solution) if verdict.solution else ""
        return f"{tr('Right: this is the order of expansion.')} {solution}".strip()
    if verdict.right:
        return tr("Right: there is no solution.")
    count = len({mistake.line for mistake in verdict.mistakes})
    wrong = trn("{n} line has a mistake.", "{n} lines have mistakes.", count)
    return f"{wrong} {tr('Score: {percent} %.', percent=min(99, round(100 * verdict.score)))}"


def remarks_text(verdict: Verdict) -> str:
    """The lines that were not checked, as runs such as 1–12, and how the answer counts."""
    runs = ([line for _, line in run] for _, run in groupby(enumerate(verdict.remarks), lambda pair: pair[1] - pair[0]))
    lines = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    skipped = [tr("Remarks on these lines were not checked: {lines}.", lines=lines)] * bool(lines)
    counting = [tr("Your rows and columns count from 0. In these messages they count from 1.")]
    return " ".join(skipped + counting * (verdict.from_zero and not verdict.right))


def mistakes_by_line(verdict: Verdict) -> list[tuple[Mistake, str]]:
    """For each wrong step, its first mistake and a sentence on all of them."""
    texts = []
    for (line, _), group in groupby(verdict.mistakes, lambda mistake: (mistake.line, mistake.step)):
        mistakes = list(group)
        sentences = [mistake_text(verdict, mistake) for mistake in mistakes]
        sentences += [tr("This follows from an earlier mistake.")] * all(mistake.follows for mistake in mistakes)
        texts.append((mistakes[0], tr("Line {line}: {text}", line=line, text=" ".join(sentences))))
    return texts


def mistake_text(verdict: Verdict, mistake: Mistake) -> str:
    what, step, text = mistake.what, mistake.step, verdict.problem.text
    if what == "node":
        states = {"right": text(mistake.right), "given": text(mistake.written)}
        wrong = tr("Step {step} should take {right}. Your node is {given}.", step=step, **states)
        assert mistake.trace and mistake.objection
        is_explained = mistake.objection.reason != "not-next"
        return f"{wrong} {objection_text(mistake.trace, mistake.objection)}" if is_explained else wrong
    if what == "miswritten":
        wrong = tr("“{written}” is miswritten: this problem has no such state or move.", written=mistake.written[:60])
        due = "" if mistake.right is None else tr("Step {step} takes {right}.", step=step, right=text(mistake.right))
        return f"{wrong} {due}".strip()
    if what == "missing":
        return tr("The search goes on: step {step} takes {right}.", step=step, right=text(mistake.right))
    if what == "extra":
        return tr("Step {step} is one too many: the search has ended by then.", step=step)
    if what == "open":
        return _open_text(verdict.problem, mistake)
    if what == "solution":
        assert verdict.solution
        return solution_text(verdict.problem, verdict.solution)
    if what == "solvable":
        return tr("There is a solution.")
    if what == "blank-solution":
        return tr("The solution is missing.")
    if what == "no-order":
        return tr("The order of expansion is missing.")
    if mistake.right is None:
        return tr("There is no solution, so {written} is not its cost or length.", written=number(mistake.written))
    values = {"written": number(mistake.written), "right": number(mistake.right)}
    return {
        "cost": tr("The cost is {right}, not {written}.", **values),
        "length": tr("The cost is {right}, not {written}.", **values),
        "moves": tr("The number of moves is {right}, not {written}.", **values),
        "expanded": tr("The number of nodes expanded is {right}, not {written}.", **values),
        "value": tr("{written} is none of this node's values.", **values),
    }.get(what) or tr("Your {name} is {written} and should be {right}.", name=value_heading(what), **values)


def open_nodes(problem: Problem, mistake: Mistake) -> tuple[list[str], list[str]]:
    """What is wrongly listed on OPEN, and what should be there."""

    def named(state: object, values: Sequence[float | None]) -> str:
        shown = [number(value) for value in values if value is not None]
        text = state.text if isinstance(state, Miswritten) else problem.text(state)
        return text + (f" ({', '.join(shown)})" if shown else "")

    wrong = [named(entry.state, [value.number for value in entry.values]) for entry in mistake.written]
    return wrong, [named(node.state, [node.h if node.f is None else node.f]) for node in mistake.right]


def _open_text(problem: Problem, mistake: Mistake) -> str:
    wrong, absent = (", ".join(nodes) for nodes in open_nodes(problem, mistake))
    if wrong and absent:
        return tr("OPEN should hold {right} in place of {written}.", right=absent, written=wrong)
    return tr("OPEN should not hold {written}.", written=wrong) if wrong else tr("OPEN lacks {right}.", right=absent)


def causes_text(verdict: Verdict) -> str:
    groups = by_causes(verdict.explanations)
    if not groups:
        is_wrong = verdict.order is not None and verdict.order.mistakes
        return tr("No usual fault reproduces the whole answer, so no cause is named.") if is_wrong else ""
    causes = [_explanation_text(group) for group in groups]
    if len(causes) > 1:
        listed = "".join(f"\n• {cause}" for cause in causes)
        return tr("Each of these would give your whole answer:") + listed
    first = verdict.mistakes[0]
    if first.what in ("g", "h", "f"):
        values = {"name": first.what, "written": number(first.written), "right": number(first.right)}
        return tr("Your {name} is {written} and should be {right}: {cause}.", **values, cause=causes[0])
    return tr("The cause: {cause}.", cause=causes[0])


def cause_name(cause: str) -> str:
    """For a table of a class's mistakes."""
    return {
        "blank-counted": tr("The blank is counted"),
        "other-heuristic": tr("Another heuristic"),
        "other-goal": tr("Another goal"),
        "other-algorithm": tr("Another algorithm"),
        "move-order": tr("Another order of moves"),
        "ties": tr("Another rule for ties"),
        "goal-test": tr("The goal test"),
        "repeats": tr("Repeated states"),
        "no-reopening": tr("No reopening"),
    }[cause]


def small_problem_text(problem: Problem) -> str:
    offer = tr("To find out which, run your program on this problem and check what it prints:")
    return f"{offer}\n{json.dumps({'format': 1, **problem.to_json()}, ensure_ascii=False)}"


def _explanation_text(group: Sequence[Explanation]) -> str:
    """The first explanation stands for those with the same causes, but orders of moves are too alike to pick one."""
    orders = list(dict.fromkeys(fault.value for faults in group for fault in faults if fault.setting == "move_order"))
    clauses = []
    for fault in group[0]:
        rivals = [each for faults in group for each in faults if each.cause == fault.cause]
        if fault.setting == "move_order":
            clauses.append(_order_text(orders))
        else:
            ways = list(dict.fromkeys(map(_fault_text, rivals if len(group[0]) == 1 else [fault])))
            clauses.append(tr(", or ").join(ways[:NAMED_RULES]))
    return "; ".join(clauses)


def _order_text(orders: Sequence[str]) -> str:
    named = {
        "given": tr("successors come in the problem's order"),
        "reversed": tr("successors come in reverse order"),
        "alphabetical": tr("successors come in alphabetical order"),
        "any": tr("successors come in another order"),
    }
    if orders[0] in named:
        return tr(", or ").join(named[order] for order in orders)
    usual = sorted(orders, key=lambda order: order not in ("UDLR", "LRUD", "URDL", "DRUL", "RLDU"))
    if len(orders) > 1:
        return tr("moves are tried in another order, such as {order}", order=tr(" or ").join(usual[:NAMED_ORDERS]))
    return tr("moves are tried in the order {order}", order=orders[0])


def _fault_text(fault: Fault) -> str:
    _, setting, value = fault
    if setting == "heuristic":
        return tr("you are using another heuristic, {heuristic}", heuristic=heuristic_name(value))
    if setting == "method":
        name, left_out = algorithm_name(value.algorithm), {"g": "h", "h": "g"}.get(value.traits.f)
        if left_out:
            return tr("f leaves out {name}, as in {method}", name=left_out, method=name)
        return tr("you are running another method, {method}", method=name)
    if setting == "goal":
        return tr("you are searching for another goal, {goal}", goal=value.text(value.goal))
    if setting == "aim":
        return tr("your h measures the way to another goal, {goal}", goal=value.text(value.goal))
    return {
        ("counts_blank", True): tr("you are counting the blank"),
        ("g_in_f", False): tr("f leaves out g, though cheaper paths are still kept"),
        ("g", "zero"): tr("g stays 0"),
        ("g", "last"): tr("g is the cost of the last move alone"),
        ("g", "moves"): tr("g counts moves instead of adding their costs"),
        ("goal_test", "generation"): tr("the goal is tested when a node is generated"),
        ("goal_test", "selection"): tr("the goal is tested when a node is taken"),
        ("repeats", "all"): tr("repeats are checked against OPEN and CLOSED"),
        ("repeats", "closed"): tr("repeats are checked against CLOSED only"),
        ("repeats", "path"): tr("repeats are checked against the path only"),
        ("repeats", "parent"): tr("repeats are checked against the parent only"),
        ("repeats", "none"): tr("repeats are not checked"),
        ("repeats", "first"): tr("a better path to a state that was met before is dropped"),
        ("reopen", True): tr("closed nodes may be reopened"),
        ("reopen", False): tr("closed nodes are never reopened"),
        ("move_to_front", True): tr("a repeat on OPEN moves to the front"),
        ("move_to_front", False): tr("a repeat on OPEN stays where it is"),
        ("ties", "default"): tr("ties go to a goal, then to the smaller h"),
        ("ties", "oldest"): tr("ties go to the oldest node"),
        ("ties", "newest"): tr("ties go to the newest node"),
        ("ties", "alphabetical"): tr("ties go to the state that sorts first"),
        ("ties", "h"): tr("ties go to the smaller h, and a goal has no priority"),
        ("ties", "h-newest"): tr("ties go to the smaller h, then to the newest node"),
        ("ties", "h-alphabetical"): tr("ties go to the smaller h, then to the state that sorts first"),
        ("ties", "g"): tr("ties go to the smaller g"),
        ("ties", "g-alphabetical"): tr("ties go to the smaller g, then to the state that sorts first"),
        ("ties", "any"): tr("ties are broken in another way"),
    }[setting, value]


def solution_text(problem: Problem, verdict: SolutionVerdict) -> str:
    states, move, cost = verdict.states, verdict.accepted, number(verdict.cost)
    if verdict.outcome == "optimal":
        return tr("Right: it reaches the goal at cost {cost}, and no solution is cheaper.", cost=cost)
    if verdict.outcome == "found":
        return tr("The solution is right, at cost {cost}.", cost=cost)
    if verdict.outcome == "not-found" and verdict.best is None:
        return tr("The solution reaches the goal, but this search finds none.")
    if verdict.outcome == "not-found":
        costs = {"cost": cost, "found": number(verdict.best or 0)}
        return tr("The solution costs {cost}, but the one that this search finds costs {found}.", **costs)
    if verdict.outcome == "valid":
        return tr(
            "It reaches the goal at cost {cost}. This problem is too hard to tell if that is the least.", cost=cost
        )
    if verdict.outcome == "dearer":
        return _dearer_text(problem, verdict)
    here = problem.text(states[move - 1])
    if verdict.outcome == "unfinished":
        return tr("Every move is legal, but it ends at {state}, which is not a goal.", state=here)
    if verdict.obstacle:
        wrong = tr("Move {move} is wrong: it can't be made in {state}.", move=move, state=here)
        why = view_of(problem.kind).obstacle_texts()[verdict.obstacle.reason]
        return f"{wrong} {why.format(**verdict.obstacle._asdict())}"
    there = problem.text(states[move])
    return tr("Move {move} is wrong: no move leads from {state} to {child}.", move=move, state=here, child=there)


def _dearer_text(problem: Problem, verdict: SolutionVerdict) -> str:
    costs = {"cost": number(verdict.cost), "best": number(verdict.best or 0)}
    parts = [tr("It reaches the goal at cost {cost}, but there is a solution of cost {best}.", **costs)]
    if verdict.better is not None and verdict.accepted == 0:
        parts.append(tr("That one starts from {state}.", state=problem.text(verdict.better)))
    elif verdict.better is not None:
        better = move_text(problem, verdict.states[verdict.accepted - 1], verdict.better)
        parts.append(tr("Move {move} is the first that no cheapest solution makes.", move=verdict.accepted))
        parts.append(tr("Better: {move}.", move=better))
    elif verdict.accepted < len(verdict.states):
        parts.append(tr("It is at a goal already before move {move}.", move=verdict.accepted))
    if verdict.as_method:
        parts.append(tr("It is, though, just what the chosen method finds."))
    return " ".join(parts)
