"""The worksheet, the exam variants and the answer key."""

from collections.abc import Sequence
from functools import partial

from explorer.classroom.exercises.words import answer_lines, exercise_title, task_lines, twist_name
from explorer.documents.model import (
    WIDTH,
    Beside,
    Blank,
    Block,
    Document,
    Heading,
    Numbered,
    Paragraph,
    Picture,
    Section,
    Table,
    Together,
    column_width,
    in_rows,
)
from explorer.documents.paper import Paper, paper_for
from explorer.i18n import tr
from explorer.widgets.theme import PRINT
from explorer.wording.algorithms import algorithm_lines, numbered_texts
from explorer.wording.names import kind_name, method_name, number
from explorer.wording.steps import step_values, value_heading, value_text
from search.exercises import Answer, Exercise, Request
from search.history.trace import Trace
from search.problems.choice import choose

LONGEST_PATH = 300  # moves; depth-first search finds paths of thousands
TALLEST_PICTURE = 720  # pixels: it shares a page with the rules
SPARE_ROWS = 2
MOST_ROWS = 16  # A longer table to fill in stands in two halves, unless it lists OPEN.


def paper_of(exercise: Exercise) -> Paper:
    return paper_for(exercise.problem, exercise.positions)


def worksheet(exercises: Sequence[Exercise]) -> Document:
    """The whole set, for one student."""
    title = tr("Worksheet: {kind}", kind=kind_name(exercises[0].problem.kind))
    pictures = [_picture(exercise, place) for place, exercise in enumerate(exercises, 1)]
    cells: list[list[Block]] = [[Heading(picture.description), picture, Blank(tr("Answer:"))] for picture in pictures]
    narrow = all(picture.width <= column_width(WIDTH, 2) for picture in pictures)
    tasks = in_rows(cells, 2) if narrow else map(Together, cells)
    return Document(title, [Section([Heading(title, 1), *_rules(exercises[0]), *tasks])])


def variants(exercises: Sequence[Exercise]) -> Document:
    """A page for each student. Its table goes on a second one if there is no room to write in it."""
    rules = _rules(exercises[0], asks_name=not exercises[0].student)
    answer = Together([*_empty_steps(exercises), Blank(tr("Solution:"))], elastic=True)
    pages = [
        Section([Heading(exercise_title(place, exercise.student), 1), *rules, _picture(exercise, place), answer])
        for place, exercise in enumerate(exercises, 1)
    ]
    return Document(tr("Variants: {kind}", kind=kind_name(exercises[0].problem.kind)), pages, numbered=False)


def own_variants(exercises: Sequence[Exercise]) -> list[Document]:
    """Each page of the variants alone."""
    whole = variants(exercises)
    return [whole._replace(sections=[page]) for page in whole.sections]


def answer_key(request: Request, exercises: Sequence[Exercise]) -> Document:
    first = exercises[0]
    title = tr("Answer key: {kind}", kind=kind_name(first.problem.kind))
    about = " · ".join([method_name(first.method), twist_name(request.twist), tr("Seed {seed}", seed=request.seed)])
    worked = [_worked(exercise, place) for place, exercise in enumerate(exercises, 1)]
    front = Section([Heading(title, 1), Paragraph(about), _summary(exercises)])
    return Document(title, [front, Section(worked, columns=1 if first.problem.has_named_states else 2)])


def _rules(exercise: Exercise, asks_name: bool = True) -> list[Block]:
    method = choose(exercise.problem, exercise.method)
    task = Paragraph("\n".join(task_lines(paper_of(exercise), method)))
    return [
        *[Blank(tr("Name and group:"))] * asks_name,
        task,
        Numbered(numbered_texts(algorithm_lines(method))),
    ]


def _picture(exercise: Exercise, place: int) -> Picture:
    paper = paper_of(exercise)
    size = paper.sheet_size()
    size *= min(1, WIDTH / size.width(), TALLEST_PICTURE / size.height())
    title = exercise_title(place, exercise.student)
    return Picture(size.width(), size.height(), partial(paper.draw_on_sheet, theme=PRINT), title)


def _step_headings(trace: Trace) -> list[str]:
    """Only states that are names are short enough to list OPEN too."""
    values = map(value_heading, step_values(trace))
    return [tr("Step"), tr("Node taken"), *values, *[tr("OPEN")] * trace.problem.has_named_states]


def _empty_steps(exercises: Sequence[Exercise]) -> list[Block]:
    """Every variant gets the same number of rows, so that it gives nothing away."""
    traces = [exercise.trace for exercise in exercises if exercise.trace and exercise.trace.steps]
    if not traces:
        return []
    headings, with_open = _step_headings(traces[0]), traces[0].problem.has_named_states
    half = (max(trace.steps for trace in traces) + SPARE_ROWS + 1) // 2
    rows = [[str(step + 1), *[""] * (len(headings) - 1)] for step in range(2 * half)]
    halved = len(rows) > MOST_ROWS and not with_open
    shares = [(len(heading) + 4) / (50 if halved else 90) for heading in headings]
    shares[-1 if with_open else 1] += 1 - sum(shares)
    table = partial(Table, headings, shares=shares, to_fill_in=True)
    return [Beside([[table(rows[:half])], [table(rows[half:])]]) if halved else table(rows)]


def _summary(exercises: Sequence[Exercise]) -> Table:
    rows = []
    for place, exercise in enumerate(exercises, 1):
        costs = (number(answer.cost) if answer else "—" for answer in (exercise.found, exercise.optimum))
        path = _path(exercise, exercise.found) if exercise.found else tr("No solution")
        rows.append(
            [f"{place} {exercise.student}".strip(), *costs, str(exercise.expanded), str(exercise.generated), path]
        )
    return Table(["", tr("Cost"), tr("Optimum"), tr("Expanded"), tr("Generated"), tr("Solution")], rows)


def _worked(exercise: Exercise, place: int) -> Together:
    lines = [paper_of(exercise).brief(), *answer_lines(exercise)]
    if exercise.found and exercise.optimum:
        lines.append(tr("Solution found: {path}", path=_path(exercise, exercise.found)))
        if exercise.found.cost != exercise.optimum.cost:
            lines.append(tr("An optimal solution: {path}", path=_path(exercise, exercise.optimum)))
    steps = [_worked_steps(exercise.trace)] if exercise.trace and exercise.trace.steps else []
    return Together(
        [Heading(exercise_title(place, exercise.student)), Paragraph("\n".join(filter(None, lines))), *steps]
    )


def _worked_steps(trace: Trace) -> Table:
    names, rows = step_values(trace), []
    for step, row in enumerate(trace.taken.tolist(), 1):
        values = (value_text(trace, name, row, step=step - 1) for name in names)
        cells = [str(step), trace.problem.text(trace.state(row)), *values]
        if trace.problem.has_named_states:
            waiting = trace.open_rows(step).tolist()
            cells.append(
                ", ".join(
                    f"{trace.state(each)}\xa0({value_text(trace, names[-1], each, step=step)})" for each in waiting
                )
            )
        rows.append(cells)
    return Table(_step_headings(trace), rows)


def _path(exercise: Exercise, answer: Answer) -> str:
    states = answer.states[: LONGEST_PATH + 1]
    return paper_of(exercise).path_text(states) + ", …" * (len(states) < len(answer.states))
