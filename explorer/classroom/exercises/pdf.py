"""The worksheet, the variants and the answer key, ready to print."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from explorer.classroom.exercises import content
from explorer.classroom.exercises.pictures import draw_exercise, picture_size
from explorer.classroom.exercises.sheets import GUTTER, Sheets, Strip, beside, stacked
from explorer.classroom.exercises.words import exercise_title
from explorer.i18n import tr
from explorer.widgets.theme import PRINT
from search.common.progress import Progress
from search.exercises import Exercise, Request

TITLE, HEADING, TEXT, SMALL = 21, 15, 12, 11  # pixels, as are those below
GAP, INDENT = 10, 20
TIGHT_ROW, ROOMY_ROW, VALUE_COLUMN = 20, 30, 34  # to write in by hand


def worksheet_pdf(exercises: Sequence[Exercise], progress: Progress) -> bytes:
    title = content.worksheet_title(exercises[0])

    def fill(sheets: Sheets) -> None:
        sheets.flow([sheets.text(title, TITLE, sheets.width, bold=True), _task(sheets, exercises[0])])
        narrow = all(picture_size(exercise).width() <= sheets.half for exercise in exercises)
        width, line = sheets.half if narrow else sheets.width, []
        for place, exercise in _numbered(exercises, progress):
            picture = _picture(sheets, exercise, width, sheets.height)
            line.append(stacked([_heading(sheets, place, width), picture, sheets.blank(tr("Answer:"), TEXT, width)]))
            if len(line) == 1 + narrow or place == len(exercises):
                sheets.put([beside(line, width + GUTTER)])
                line = []

    return Sheets(title, numbered=True).print(fill)


def variants_pdf(exercises: Sequence[Exercise], progress: Progress) -> bytes:
    """Each variant begins a page. Its table goes on a second one if there is no room to write in it."""

    def fill(sheets: Sheets) -> None:
        task, halves = _task(sheets, exercises[0]), content.empty_steps(exercises)
        solution = sheets.blank(tr("Solution:"), TEXT, sheets.width)
        for place, exercise in _numbered(exercises, progress):
            if place > 1:
                sheets.turn()
            title = sheets.text(exercise_title(place), TITLE, sheets.width, bold=True)
            sheets.flow([title, task])
            sheets.flow([_picture(sheets, exercise, sheets.width, sheets.room - 2 * GAP), Strip(GAP)])
            steps = _empty_steps(sheets, halves, sheets.room - solution.height - GAP) if halves else Strip(0)
            if steps.height + solution.height > sheets.room:
                sheets.turn()
                sheets.flow([title, Strip(GAP)])
            sheets.flow([steps, solution])

    return Sheets(content.variants_title(exercises[0]), numbered=False).print(fill)


def key_pdf(request: Request, exercises: Sequence[Exercise], progress: Progress) -> bytes:
    title, narrow = content.key_title(exercises[0]), exercises[0].problem.kind != "graph"

    def fill(sheets: Sheets) -> None:
        about = sheets.text(content.about_set(request, exercises[0]), TEXT, sheets.width)
        sheets.flow([sheets.text(title, TITLE, sheets.width, bold=True), about, Strip(GAP)])
        summary = _table(sheets, content.summary(exercises), TEXT, sheets.width)
        sheets.flow(summary, continued=summary[:1])
        sheets.turn(columns=1 + narrow)
        width = sheets.half if narrow else sheets.width
        for place, exercise in _numbered(exercises, progress):
            lines = [sheets.text(line, SMALL, width) for line in content.worked_lines(exercise)]
            steps = _table(sheets, content.worked_steps(exercise), SMALL - 1, width)
            sheets.put([_heading(sheets, place, width), *lines, Strip(GAP / 2), *steps], continued=steps[:1])

    return Sheets(title, numbered=True).print(fill)


def _numbered(exercises: Sequence[Exercise], progress: Progress) -> Iterator[tuple[int, Exercise]]:
    for place, exercise in enumerate(exercises, 1):
        progress(place / len(exercises))
        yield place, exercise


def _heading(sheets: Sheets, place: int, width: float) -> Strip:
    return stacked([Strip(GAP), sheets.text(exercise_title(place), HEADING, width, bold=True)])


def _task(sheets: Sheets, exercise: Exercise) -> Strip:
    lines, steps = content.rules(exercise)
    strips = [sheets.blank(tr("Name and group:"), TEXT, sheets.width)]
    strips += [*(sheets.text(line, TEXT, sheets.width) for line in lines), Strip(GAP / 2)]
    for count, step in enumerate(steps, 1):
        parts = [sheets.text(f"{count}.", SMALL, INDENT), sheets.text(step, SMALL, sheets.width - INDENT)]
        strips.append(beside(parts, INDENT))
    return stacked([*strips, Strip(GAP)])


def _picture(sheets: Sheets, exercise: Exercise, width: float, height: float) -> Strip:
    size = picture_size(exercise)
    size.scale(size.boundedTo(QSizeF(width, height)), Qt.AspectRatioMode.KeepAspectRatio)

    def draw(at: QPointF) -> None:
        draw_exercise(exercise, sheets.qp, QRectF(at + QPointF((width - size.width()) / 2, 0), size), PRINT)

    return Strip(size.height(), draw)


def _table(sheets: Sheets, rows: content.Table, pixels: int, width: float) -> list[Strip]:
    widths = sheets.column_widths(rows, pixels, width) if rows else []
    return [sheets.row(cells, widths, pixels, bold=not place) for place, cells in enumerate(rows)]


def _empty_steps(sheets: Sheets, halves: list[content.Table], room: float) -> Strip:
    widths = [max(VALUE_COLUMN, width) for width in sheets.column_widths(halves[1], SMALL, sheets.half)]
    widths[1] += sheets.half - sum(widths)
    head = sheets.row(halves[0][0], widths, SMALL, bold=True)
    fitting = (room - head.height) / (len(halves[0]) - 1)
    least = fitting if TIGHT_ROW <= fitting < ROOMY_ROW else ROOMY_ROW
    tables = ([head, *(sheets.row(cells, widths, SMALL, False, least) for cells in half[1:])] for half in halves)
    return beside(list(map(stacked, tables)), sheets.half + GUTTER)
