"""The wording of exercises: enough on the rules that each has one right answer."""

from collections.abc import Sequence

from explorer.documents.paper import Paper
from explorer.i18n import tr
from explorer.wording.names import definitions, method_name
from explorer.wording.outcomes import solution_length, solvability_text
from search.exercises import Answer, Exercise
from search.exercises.variety import shared_parts
from search.methods.method import Method
from search.problems.problem import Problem


def exercise_title(number: int, student: str = "") -> str:
    return " – ".join(filter(None, (tr("Exercise {number}", number=number), student)))


def sharing_text(exercises: Sequence[Exercise]) -> str:
    """Empty if every answer is different."""
    solutions, orders = shared_parts(exercises)
    parts = [tr("Exercises that share their solution with another: {count}.", count=solutions)] * bool(solutions)
    parts += [tr("Exercises that accept another's table of steps: {count}.", count=orders)] * bool(orders)
    return " ".join([*parts, tr("More moves or a larger size give more different answers.")]) if parts else ""


def effort_text(exercises: Sequence[Exercise]) -> str:
    """The method as it was chosen, and how evenly the exercises tax it."""
    method = tr("Method: {method}.", method=method_name(exercises[0].method))
    counts = [exercise.expanded for exercise in exercises]
    if min(counts) == max(counts):
        return method
    spread = tr(
        "It expands from {least} to {most} nodes; tick Expansions to even them out.",
        least=min(counts),
        most=max(counts),
    )
    return f"{method} {spread}"


def twist_name(twist: str | None) -> str:
    return {
        None: tr("No twist"),
        "reopening": tr("A node is reopened"),
        "tie": tr("A tie decides"),
        "greedy": tr("Greedy goes wrong"),
        "overestimate": tr("The heuristic overestimates"),
        "no-solution": tr("No solution"),
    }[twist]


def task_lines(paper: Paper, method: Method) -> list[str]:
    """`method` has its defaults filled in."""
    lines = [
        tr("Method: {method}.", method=method_name(method)),
        tr("List the nodes in the order they are taken, and give the solution or show there is none."),
        paper.notation(),
        paper.view.move_rules(method.conventions.successor_order),
        *definitions(paper.problem, [method]).values(),
        paper.backward_h() if method.uses_h and method.direction != "forward" else "",
    ]
    return list(filter(None, lines))


def answer_lines(exercise: Exercise) -> list[str]:
    problem, found, optimum = exercise.problem, exercise.found, exercise.optimum
    counts = tr(
        "Expanded: {expanded}. Generated: {generated}. Reopened: {reopened}.",
        expanded=exercise.expanded,
        generated=exercise.generated,
        reopened=exercise.reopened,
    )
    if found is None or optimum is None:
        return [solvability_text(problem), *([counts] if exercise.expanded else [])]
    if found.cost == optimum.cost:
        return [tr("The method finds an optimal solution: {length}.", length=_length(problem, found)), counts]
    lengths = {"found": _length(problem, found), "optimum": _length(problem, optimum)}
    return [tr("The method finds {found}. The optimum is {optimum}.", **lengths), counts]


def _length(problem: Problem, answer: Answer) -> str:
    return solution_length(problem, len(answer.states) - 1, answer.cost)
