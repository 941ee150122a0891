"""From a problem, a method and the text of an answer to a verdict.

>>> from search import Graph, Method
>>> graph = Graph(edges=(("S", "A", 1), ("S", "G", 5), ("A", "G", 1)), start=("S",), goal=("G",))
>>> check_answer(graph, Method("ucs"), "S g=0, A g=1, G g=2").right
True
>>> verdict = check_answer(graph, Method("ucs"), "S g=0\\nA g=1\\nG g=5")
>>> [(mistake.line, mistake.what, mistake.written, mistake.right) for mistake in verdict.mistakes], verdict.causes
([(3, 'g', 5, 2)], ['other-algorithm', 'repeats'])
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.errors import InputError
from search.methods.method import Method
from search.practice.answers import Answer, Part, read_answer
from search.practice.causes import Explanation, causes_of, explain_order
from search.practice.distance import best_way
from search.practice.marking import MarkedOrder, Mistake, is_right, mark_order
from search.practice.mending import is_mendable, mark_mended_order
from search.practice.miswritten import Miswritten
from search.practice.solutions import SolutionVerdict, against_optimum, brief_run, played
from search.practice.telling_apart import telling_apart
from search.practice.values import NodeValues, ValueCheck, agrees, estimator
from search.problems.choice import choose
from search.problems.problem import Problem

FAULT = 0.25
"""What a fault costs that explains the whole order, however many lines it spoils."""
SOLUTION_SHARE, DEARER, WRONG_TOTALS = 0.25, 0.5, 0.1


class Verdict(NamedTuple):
    """Beside those of an order, a mistake may be solution (see `solution`), solvable (the answer says it is not),
    no-order, blank-solution, or the name of a total: cost, moves, length or expanded.
    """

    problem: Problem
    method: Method
    """With what was left to be chosen."""
    score: float
    mistakes: list[Mistake]
    explanations: list[Explanation]
    """Each reproduces the whole order, values included."""
    order: MarkedOrder | None
    solution: SolutionVerdict | None
    remarks: list[int]
    """The lines on which something was passed over."""
    from_zero: bool = False
    """Whether the answer counts from 0 what the problem, and so each mistake, counts from 1."""

    @property
    def right(self) -> bool:
        return not self.mistakes

    @property
    def causes(self) -> list[str]:
        return causes_of(self.explanations)

    def small_problem(self, progress: Progress | None = None) -> Problem | None:
        """Where several causes fit, one on which the same program would show which it is."""
        entries = self.order.entries if self.order else []
        return telling_apart(self.problem, self.method, self.explanations, entries, progress)


def check_answer(
    problem: Problem,
    method: Method,
    text: str,
    *,
    part: Part | None = None,
    any_tie: bool = False,
    with_causes: bool = True,
    progress: Progress | None = None,
) -> Verdict:
    """Raises InputError if the text can't be read.

    `part` says what the text is where it has no labels, and "order" also makes an order required. Without causes, a
    wrong answer is marked more quickly, and scores by its lines alone.
    """
    problem.check_complete()
    answer, method = _read(problem, text, part), choose(problem, replace(method, manual=False), progress)
    if answer.may_be_path and not is_right(problem, method, answer.order, any_tie, progress):
        as_path = read_answer(problem, text, "solution")
        answer = as_path if played(problem, as_path.paths).reaches_goal else answer
    order, explanations, mistakes, score = None, [], [], 0.0
    if any(isinstance(entry.state, Miswritten) for entry in answer.order):
        order, remarks = mark_mended_order(problem, method, answer.order, any_tie, progress)
        answer = answer._replace(remarks=sorted({*answer.remarks, *remarks}))
    elif answer.order:
        order = mark_order(problem, method, answer.order, any_tie, progress)
    if order:
        # No faulty program prints a miswritten state.
        if order.mistakes and with_causes and all(mistake.what != "miswritten" for mistake in order.mistakes):
            explanations = explain_order(problem, method, order.entries, any_tie, progress)
        mistakes, score = list(order.mistakes), _order_score(order, explanations)
    lacks_order = order is None and part == "order" and brief_run(problem, method, progress).steps > 0
    if lacks_order:
        mistakes.append(Mistake(1, "no-order"))

    solution = _solution(problem, method, answer, order, progress) if answer.paths else None
    slips = list(_solution_mistakes(problem, method, answer, order, solution, progress))
    if solution or answer.no_solution or slips:
        credit = 1 if not slips else DEARER if solution and solution.reaches_goal else 0
        share = SOLUTION_SHARE if order or lacks_order else 1
        mistakes, score = mistakes + slips, (1 - share) * score + share * credit
    if figures := [*_wrong_totals(problem, method, answer, order, solution), *_wrong_values(problem, method, solution)]:
        mistakes, score = mistakes + figures, max(0, score - WRONG_TOTALS)
    score = min(round(score, 3), 0.999) if mistakes else 1.0
    return Verdict(problem, method, score, mistakes, explanations, order, solution, answer.remarks, answer.from_zero)


def _read(problem: Problem, text: str, part: Part | None) -> Answer:
    """A few miswritten states in or after an order of expansion are mistakes. More are a refusal."""
    try:
        return read_answer(problem, text, part)
    except InputError:
        with suppress(InputError):
            answer = read_answer(problem, text, part, tolerant=True)
            if is_mendable(answer.order) and not answer.may_be_path:
                return answer
        raise


def _order_score(order: MarkedOrder, explanations: list[Explanation]) -> float:
    if not explanations or "other-algorithm" in causes_of(explanations):  # That is another exercise, not a slip.
        return order.score
    return max(order.score, 1 - FAULT * len(explanations[0]))


def _solution(
    problem: Problem, method: Method, answer: Answer, order: MarkedOrder | None, progress: Progress | None
) -> SolutionVerdict:
    verdict = played(problem, answer.paths)
    if not verdict.reaches_goal:
        return verdict
    if order is None or order.trace.outcome is None:
        return against_optimum(problem, method, verdict, progress)
    found = order.trace.solution
    if order.mistakes and not (found and found.cost == verdict.cost):  # It may still be the right search's.
        found = brief_run(problem, method, progress).solution
    best = found.cost if found else None
    return verdict._replace(outcome="found" if best == verdict.cost else "not-found", best=best)


def _solution_mistakes(
    problem: Problem,
    method: Method,
    answer: Answer,
    order: MarkedOrder | None,
    solution: SolutionVerdict | None,
    progress: Progress | None,
) -> Iterator[Mistake]:
    if wrong := answer.miswritten_solution:
        yield Mistake(wrong.line, "miswritten", wrong.state.text)
    # A program prints an empty solution where there is none, or where the start is a goal.
    if answer.blank_solution and (found := brief_run(problem, method, progress).solution) and found.states[1:]:
        yield Mistake(answer.blank_solution, "blank-solution")
    if solution and not solution.right:
        yield Mistake(solution.entries[min(solution.accepted, len(solution.entries) - 1)].line, "solution")
    if answer.no_solution:
        ended = order.trace.outcome if order else None
        if ended == "solved" or (ended is None and best_way(problem, progress).least < float("inf")):
            yield Mistake(answer.no_solution, "solvable")


def _wrong_totals(
    problem: Problem, method: Method, answer: Answer, order: MarkedOrder | None, solution: SolutionVerdict | None
) -> Iterator[Mistake]:
    """They are the written solution's, or else those of the student's own search. The first of each is the usual."""
    if not answer.totals or (solution and not solution.reaches_goal) or (order and order.trace.outcome is None):
        return
    counts_nodes = any(total.name == "expanded" for _, total in answer.totals)
    trace = order.trace if order else brief_run(problem, method, None) if counts_nodes else None
    path = solution or (trace and trace.solution)
    cost, moves = ([path.cost], [len(path.states) - 1]) if path else ([], [])
    steps = [trace.expanded, trace.steps, *([len(order.entries)] if order else [])] if trace else []
    right: dict[str | None, list[float]] = {
        "cost": cost,
        "moves": [*moves, *(steps if order else [])],  # "Steps" may be the search's.
        "length": [*cost, *moves, *(count + 1 for count in moves)],
        "expanded": [*steps],
    }
    for line, (name, written) in answer.totals:
        if not any(agrees(written, each) for each in right[name]):
            yield Mistake(line, str(name), written, next(iter(right[name]), None))


def _wrong_values(problem: Problem, method: Method, solution: SolutionVerdict | None) -> Iterator[Mistake]:
    """Those written beside the states of a solution, where f is taken to be g + h."""
    if solution is None or not any(entry.values for entry in solution.entries):
        return
    check, entries = ValueCheck(problem), solution.entries[: len(solution.spent)]
    h = estimator(problem, method.heuristic) if method.heuristic and method.direction == "forward" else None
    nodes = [
        NodeValues(entry.state, g, h(entry.state) if h else None, None, depth)
        for depth, (entry, g) in enumerate(zip(entries, solution.spent, strict=True))
    ]
    for entry, node in zip(check.named(entries, nodes, method), nodes, strict=True):
        for (name, written), right in check.wrong(entry.values, node):
            usual = round(node.g + (node.h or 0), DECIMALS) if name == "f" else right
            yield Mistake(entry.line, name or "value", written, usual)
