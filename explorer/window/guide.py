"""The short guide that F1 opens. Its pictures come from the window's painters, so they can't go stale."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.documents.model import Beside, Block, Facts, Heading, Numbered, Paragraph, Picture
from explorer.exports.tree.picture import TreePicture, scene_of
from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.state.examples import examples, first_example
from explorer.views.tree.layout.scope import Scope
from explorer.widgets.theme import Theme
from search.run import solve

BOARD, MAP = 120, (360, 240)
MAP_EXAMPLE = "cheaper-path"
STEP = 2  # that the pictures of a search show


def guide(theme: Theme) -> list[Block]:
    return [
        Heading(tr("Quick guide"), 1),
        Paragraph(tr("Puzzle Explorer shows step by step how a search gets from a start state to a goal state.")),
        *_problem(theme),
        *_search(theme),
        *_explanations(theme),
        Heading(tr("Go further")),
        Numbered(
            [
                tr("The Practice menu lets you predict each step yourself, and checks your homework."),
                tr("The Lab menu tests a heuristic, and compares methods on many problems."),
                tr("Export, in the File menu, saves the tree, the step table or a whole report."),
            ]
        ),
        Heading(tr("Keys")),
        _keys(),
    ]


def _problem(theme: Theme) -> list[Block]:
    problem = first_example().problem
    painter = painter_for(problem)
    start, goal = partial(painter.paint, state=problem.starts[0], theme=theme), partial(painter.paint_goal, theme=theme)
    return [
        Heading(tr("Set a problem")),
        Paragraph(
            tr(
                "Choose one from the Examples menu, or open a file. To make your own, pick a kind of problem "
                "in the toolbar and change the start and the goal in the editor on the left."
            )
        ),
        Beside(
            [[Picture(BOARD, BOARD, draw, name, name)] for draw, name in ((start, tr("Start")), (goal, tr("Goal")))]
        ),
    ]


def _search(theme: Theme) -> list[Block]:
    file = first_example()
    tree = TreePicture(scene_of(solve(file.problem, file.method), STEP, Scope()), theme, detailed=False)
    caption = tr("The search tree after two steps of A*. A card shows a state, the node's number and its f.")
    return [
        Heading(tr("Watch the search")),
        Paragraph(
            tr(
                "Choose a method and a heuristic in the toolbar. Press Run, or F10 for one step. "
                "Nodes wait on OPEN. Each step moves the first of them to CLOSED and expands it, "
                "which generates its children. Ordered search takes the node with the least f = g + h, "
                "where g is the cost of the path so far and h estimates the rest."
            )
        ),
        Picture(tree.size.width(), tree.size.height(), tree.paint, tr("Search tree"), caption),
    ]


def _explanations(theme: Theme) -> list[Block]:
    file = next(example for example in examples() if example.name == MAP_EXAMPLE).load()
    search = painter_for(file.problem, file.positions).search_picture(solve(file.problem, file.method), STEP, None)

    def draw(qp: QPainter, rect: QRectF) -> None:
        search.draw(qp, rect, theme)

    caption = tr("A cheaper path to v2 is found, so its g falls from 7 to 6 and its pointer turns to v1.")
    return [
        Heading(tr("Ask why")),
        Paragraph(
            tr(
                "Click any node, and the inspector tells why it was taken and what became of its children. "
                "Drag the timeline to return to any step. If your textbook breaks ties or orders moves "
                "in another way, change that under Options."
            )
        ),
        Picture(*MAP, draw, caption, caption),
    ]


def _keys() -> Facts:
    keys = {
        "F5": tr("Run or pause the search"),
        "F10, Shift+F10": tr("One step forward or back"),
        "F9, Shift+F9": tr("One line of the algorithm forward or back"),
        "F7": tr("Play or pause the solution"),
        "Ctrl+Z": tr("Undo"),
        "F11": tr("Presentation"),
    }
    return Facts(keys)
