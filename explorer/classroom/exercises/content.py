"""What the worksheet, the variants and the key say, as plain text. A table's first row holds its headings."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from explorer.classroom.exercises.words import answer_lines, task_lines, twist_name
from explorer.i18n import tr
from explorer.wording.algorithms import algorithm_lines
from explorer.wording.names import kind_name, method_name, number
from explorer.wording.outcomes import move_label
from explorer.wording.steps import value_heading, value_names, value_text
from search.exercises import Answer, Exercise, Request
from search.history.trace import Trace
from search.problems.choice import choose

LONGEST_PATH = 300  # moves; depth-first search finds paths of thousands
SPARE_ROWS = 2

Table = list[list[str]]


def worksheet_title(exercise: Exercise) -> str:
    return tr("Worksheet: {kind}", kind=kind_name(exercise.problem.kind))


def variants_title(exercise: Exercise) -> str:
    return tr("Variants: {kind}", kind=kind_name(exercise.problem.kind))


def key_title(exercise: Exercise) -> str:
    return tr("Answer key: {kind}", kind=kind_name(exercise.problem.kind))


def rules(exercise: Exercise) -> tuple[list[str], list[str]]:
    """The task, and the steps of the method."""
    method = choose(exercise.problem, exercise.method)
    return task_lines(exercise.problem, method), [step.text for step in algorithm_lines(method)]


def empty_steps(exercises: Sequence[Exercise]) -> list[Table]:
    """Two halves, to stand side by side. Every variant gets the same number of rows, so that it gives nothing away."""
    traces = [exercise.trace for exercise in exercises if exercise.trace and exercise.trace.steps]
    if not traces:
        return []
    headings, count = _step_headings(traces[0]), (max(trace.steps for trace in traces) + SPARE_ROWS + 1) // 2
    rows = [[str(step + 1), *[""] * (len(headings) - 1)] for step in range(2 * count)]
    return [[headings, *rows[:count]], [headings, *rows[count:]]]


def about_set(request: Request, exercise: Exercise) -> str:
    return " · ".join([method_name(exercise.method), twist_name(request.twist), tr("Seed {seed}", seed=request.seed)])


def summary(exercises: Sequence[Exercise]) -> Table:
    rows = [["", tr("Cost"), tr("Optimum"), tr("Expanded"), tr("Generated"), tr("Solution")]]
    for place, exercise in enumerate(exercises, 1):
        costs = (number(answer.cost) if answer else "—" for answer in (exercise.found, exercise.optimum))
        path = _path(exercise, exercise.found) if exercise.found else tr("No solution")
        rows.append([str(place), *costs, str(exercise.expanded), str(exercise.generated), path])
    return rows


def worked_lines(exercise: Exercise) -> list[str]:
    problem: Any = exercise.problem
    lines = [] if problem.kind == "graph" else [f"{problem.text(problem.start)}  →  {problem.text(problem.goal)}"]
    lines += answer_lines(exercise)
    if exercise.found and exercise.optimum:
        lines.append(tr("Solution found: {path}", path=_path(exercise, exercise.found)))
        if exercise.found.cost != exercise.optimum.cost:
            lines.append(tr("An optimal solution: {path}", path=_path(exercise, exercise.optimum)))
    return lines


def worked_steps(exercise: Exercise) -> Table:
    """A row for each step, if they were kept. Only a graph's states are short enough to list OPEN too."""
    trace = exercise.trace
    if not trace or not trace.steps:
        return []
    names, with_open = value_names(trace), trace.problem.kind == "graph"
    rows = [[*_step_headings(trace), *[tr("OPEN")] * with_open]]
    for step, row in enumerate(trace.taken.tolist(), 1):
        cells = [str(step), trace.problem.text(trace.state(row)), *(value_text(trace, name, row) for name in names)]
        if with_open:
            waiting = trace.open_rows(step).tolist()
            cells.append(
                ", ".join(f"{trace.state(other)}\xa0({value_text(trace, names[-1], other)})" for other in waiting)
            )
        rows.append(cells)
    return rows


def _path(exercise: Exercise, answer: Answer) -> str:
    problem, states = exercise.problem, answer.states[: LONGEST_PATH + 1]
    if problem.kind == "graph":
        return " → ".join(states)
    moves = [move_label(problem, problem.move(state, child)) for state, child in pairwise(states)]
    return ", ".join(moves + ["…"] * (len(states) < len(answer.states)))


def _step_headings(trace: Trace) -> list[str]:
    return [tr("Step"), tr("Node taken"), *map(value_heading, value_names(trace))]
