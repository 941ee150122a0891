"""Text that names no format: a board, a matrix of distances or a list of edges."""

from search.files import boards
from search.files.graphs import edge_list, matrix
from search.files.graphs.sheet import TOP, read_sheet
from search.files.memory import release
from search.files.native import ProblemFile
from search.files.source import Source
from search.kinds.tiles.problem import Tiles, ordered_board


def read(source: Source) -> ProblemFile:
    sheet = read_sheet(source)
    headed = any(map(edge_list.names_both_ends, sheet.rows[:TOP]))
    if source.choices.kind == "tiles" or (not headed and boards.resembles_board(source.text)):
        # Rows of three small numbers may be edges, after all.
        if all(len(row.cells) == 3 for row in sheet.rows) and len(sheet.rows) > 1:
            source.choose("kind", ("tiles", "graph"), "tiles")
        if source.choices.kind in (None, "tiles"):
            return _tiles(source)
    if found := matrix.find(sheet):
        source.format = "matrix"
        return matrix.read(source, sheet, found)
    if source.choices.kind is None and boards.is_only_digits(source.text):
        return _tiles(source)
    source.format = "edges"
    file = edge_list.read(source, sheet)
    release(sheet.rows)
    return file


def _tiles(source: Source) -> ProblemFile:
    source.format = "board"
    start, *goal = boards.parse_boards(source.text)
    if not goal:
        source.note("ordered-goal")
    return ProblemFile(Tiles(start, goal[0] if goal else ordered_board(len(start), len(start[0]))))
