"""Our own exam sheet, filled in from its key, is a right answer."""

from itertools import zip_longest

import pytest

from explorer.classroom.exercises import sheets
from explorer.documents.model import Beside, Blank, Heading, Numbered, Paragraph, Table, Together
from explorer.i18n import set_language
from search.exercises import Request, generate
from search.methods.method import Method
from search.practice.check import check_answer

REQUESTS = [
    Request("tiles", moves=6, count=1),
    Request("tiles", moves=4, count=1, method=Method("bfs")),
    Request("tiles", moves=4, count=1, method=Method("ids")),
    Request("blocks", moves=4, count=1),
    Request("table", moves=4, count=1),
    *(Request("graph", moves=3, count=1, method=Method(name)) for name in ("astar", "dfs", "dfs-ordered", "idastar")),
    Request("graph", moves=3, count=1, method=Method("ucs", direction="both")),
    *(
        Request(kind, moves=4, count=1, method=Method(name))
        for kind in ("graph", "tiles")
        for name in ("hill-climbing", "beam", "branch-and-bound", "rbfs")
    ),
    Request("graph", moves=3, count=1, method=Method("nearest")),
    Request("graph", count=1, twist="no-solution"),
]


def filled(block, key, blanks, between):
    """The block's lines, as they are copied from a word processor or a PDF."""
    match block:
        case Heading(text) | Paragraph(text):
            return text.split("\n")
        case Numbered(items):
            return [f"{number}. {item}" for number, item in enumerate(items, 1)]
        case Blank(label):
            return [f"{label} {blanks.pop(0)}"]
        case Table(headings, rows):
            return [between.join(row) for row in (headings, *(key.get(row[0], row) for row in rows))]
        case Beside(columns):
            left, right = (filled(Together(column), key, blanks, between) for column in columns)
            return left + right if between == "\t" else list(map(between.join, zip_longest(left, right)))
        case Together(blocks):
            return [line for each in blocks for line in filled(each, key, blanks, between)]
    return []


@pytest.mark.parametrize("asked", REQUESTS, ids=lambda asked: f"{asked.kind}-{asked.method.algorithm}")
def test_a_sheet_filled_in_whole(qapp, asked):
    (exercise,) = generate(asked)
    for language, between in (("en", "\t"), ("en", "  "), ("ru", "\t"), ("uk", "  ")):
        set_language(language)
        summary, worked = sheets.answer_key(asked, [exercise]).sections
        key = {row[0]: row for row in worked.blocks[0].blocks[-1].rows}
        solution = summary.blocks[-1].rows[0][-1]
        blanks = ["Ada Lovelace, 21", solution]
        lines = filled(Together(sheets.variants([exercise]).sections[0].blocks), key, blanks, between)
        verdict = check_answer(exercise.problem, exercise.method, "\n".join(lines), part="order")
        assert verdict.right and len(verdict.order.entries) == len(key), (language, between)
        assert (verdict.solution is None) == (exercise.found is None)
        assert verdict.remarks == [], (language, between)

        key["1"][2] = "99"
        lines = filled(Together(sheets.variants([exercise]).sections[0].blocks), key, ["", solution], between)
        (mistake,) = check_answer(exercise.problem, exercise.method, "\n".join(lines)).mistakes
        assert mistake.written == 99 and "99" in lines[mistake.line - 1]
    set_language("en")
