"""Mazes, tables of 0 and 1, and Moving AI maps."""

import pytest

from search import Grid, solve

MAZE = Grid(["#####", "#S#G#", "#...#", "#####"])
OPEN = Grid(["S.#.", ".#..", "...G"])
MAP = "type octile\nheight 3\nwidth 4\nmap\n.GT.\nS@W.\n....\n"


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("#####\n#S#G#\n#...#\n#####", MAZE),
        ("\ufeff#####\r\n#A#B#  \r\n#   #\r\n#####\r\n\r\n", MAZE),
        ("%%%%%\n%P%.%\n% o % \n%%%%%", MAZE),
        ("    #####\n    #s#e#\n    #   #\n    #####\n", MAZE),
        ("Maze 1\n4 5\n#####\n#S#G#\n#...#\n#####", MAZE),
        ("# # # # #\n# S # G #\n# . . . #\n# # # # #", MAZE),
        ("S.#.\n.#..\n...G", OPEN),
        ("S;.;#;.\n.;#;.;.\n.;.;.;G\n", OPEN),
        ("*****\n*S*G*\n*   *\n*****", MAZE),
        ("Maze for A*\n3x4\nS.X.\n.X..\n...G", OPEN),
        ("S . x .\n. x . .\n. . . G", OPEN),
        ("matrix = ['S.*.',\n  '.*..',\n  '...G']", OPEN),
        ("S2X\nX3X\nX.G", Grid(["S2#", "#3#", "#.G"])),
        ("S010\n0100\n000G", OPEN),
        ("3 4\nS 0 1 0\n0 1 0 0\n0 0 0 G", OPEN),
        ("S19\n234\n11G", Grid(["S.9", "234", "..G"])),
        ("234\nS.#\n#.G\n567", Grid(["234", "S.#", "#.G", "567"])),
    ],
)
def test_a_maze_as_people_write_it(opened, text, grid):
    assert opened(text).file.problem == grid


@pytest.mark.parametrize(
    "text",
    [
        "0010\n0100\n0000",
        "0,0,1,0\n0,1,0,0\n0,0,0,0\n",
        "0\t0\t1\t0\n0\t1\t0\t0\n0\t0\t0\t0",
        "maze = [\n  [0, 0, 1, 0],\n  [0, 1, 0, 0],\n  [0, 0, 0, 0],\n]",
        "{{0,0,1,0},{0,1,0,0},{0,0,0,0}};",
    ],
)
def test_a_table_of_zeros_and_ones(opened, text):
    assert opened(text, start="1 1", goal="(3, 4)").file.problem == OPEN
    swapped = text.translate(str.maketrans("01", "10"))
    assert opened(swapped, start="1 1", goal="3,4", walls="0").file.problem == OPEN


def test_a_square_table_may_be_a_graph_so_the_user_is_asked(opened, refused):
    text = "0 1 0\n0 0 1\n0 0 0"
    assert refused(text) == ("file-which-kind", None)
    assert opened(text, kind="grid").file.problem.cells == (".#.", "..#", "...")
    assert len(opened(text, edges="directed").file.problem.edges) == 2


@pytest.mark.parametrize(
    "text",
    ["#########\n# Roads #\n#########\nS A 1\nA B 2\nB G 1\nS G 9", "S G 1", "283\n164\n7#5\n\n123\n8#4\n765"],
)
def test_other_text_with_the_same_signs_is_no_maze(opened, text):
    assert opened(text, edges="directed" if "S" in text else None).file.problem.kind != "grid"


def test_a_map_has_diagonals_that_cut_no_corners(opened):
    grid = opened(MAP, "a.map", start="1 2", goal="3 2").file.problem
    assert grid == Grid([".S#.", ".##.", ".G.."], diagonal=True)
    assert solve(grid).solution.cost == 4


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("#####\n#S.G#\n#..#\n#####", "maze-ragged", 3),
        ("####\n#S.G#\n#...#\n#####", "maze-ragged", 1),
        ("#####\n#S.G#\n#####\n\n#####\n#S.G#\n#####", "maze-ragged", 4),
        ("0 0 1 0\n0 1 0\n0 0 0 0", "maze-ragged", 2),
        ("#####\n#S*G#\n#####", "maze-sign", 2),
        ("*****\n*S.X*\n*****", "maze-sign", 2),
        ("S-@-\n-@--\n---G", "maze-sign", 1),
        ("S _ W\n_ W W\nW _ G", "maze-sign", 1),
        ("S..\n.@@\n..G", "maze-sign", 2),
        ("#####\n#S.G#\n#A..#\n#####", "maze-sign", 3),
        ("#####\n#...#\n#####\nstart 2 2", "maze-extra-line", 4),
        ("4 5\n#####\n#S.G#\n#####", "maze-extra-line", 1),
        ("S" + "." * 1024 + "G", "grid-size", None),
        ("#.#\n" * 2000, "grid-size", None),
        (MAP.replace("height 3", "height 4"), "map-height", None),
        (MAP.replace("width 4", "width 5"), "maze-ragged", 5),
        (MAP.replace("width 4", "width 5000"), "grid-size", None),
        (MAP.replace("octile", "hex"), "map-heading", None),
        ("version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1", "file-other-format", None),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_fault_is_named_with_its_line(refused, text, code, line):
    assert refused(text) == (code, line)
