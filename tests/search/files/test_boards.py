import random

import pytest

from search.errors import InputError
from search.files.boards import parse_board, parse_boards

START = ((2, 8, 3), (1, 6, 4), (7, 0, 5))
GOAL = ((1, 2, 3), (8, 0, 4), (7, 6, 5))
ORDERED = ((1, 2, 3), (4, 5, 6), (7, 8, 0))


@pytest.mark.parametrize(
    "text",
    [
        "283164705",
        "2831647_5\n",
        "283/164/7*5",
        "283 164 705",
        "283\n164\n7-5",
        "283,164,705",
        "2 8 3 1 6 4 7 0 5",
        "2,8,3,1,6,4,7,,5",
        "2 8 3/1 6 4/7 _ 5",
        "2 8 3\r\n1 6 4\r\n7 - 5\r\n\r\n",
        "2;8;3\n1;6;4\n7;;5",
        "2,8,3,\n1,6,4,\n7,,5,\n,,,",
        "2,8,3;1,6,4;7,0,5",
        "2 8 3, 1 6 4, 7 0 5",
        "\t2\t8\t3\n\t1\t6\t4\n\t7\t\t5",
        '"2","8","3"\n"1","6","4"\n"7","","5"',
        "2.0,8.0,3.0\n1.0,6.0,4.0\n7.0,,5.0",
        "Exported,2026-03-04 10:15\n2E+00,8,3\n1,6,4\n7,NaN,5",
        "sep=;\n2;8;3\n1;6;4\n7;0;5",
        "[[2,8,3],[1,6,4],[7,0,5]]",
        "[[2, 8, 3],\n [1, 6, 4],\n [7, None, 5]]",
        "start = ((2, 8, 3), (1, 6, 4), (7, 0, 5))",
        "[2 8 3; 1 6 4; 7 0 5]",
        "[2, 8, 3,\n 1, 6, 4,\n 7, 0, 5]",
        "+---+---+---+\n| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 |   | 5 |\n+---+---+---+",
        "Варіант 12\n2 8 3\n1 6 4\n7 х 5",
        "3\n2 8 3\n1 6 4\n7 0 5",
        "3 3\n2 8 3 1 6 4 7 0 5",
        "3x3\n283\n164\n7b5",
        "8\n\n2,8,3\n1,6,4\n7,B,5",
        "Variant 4\n3\n283164705",
        "2-8-3\n1-6-4\n7-0-5",
        "283-164-705",
        "# 1 2 3\n# 4 5 6\n2 8 3\n1 6 4\n7 0 5",
        "2 8 3\n1 6 4\n7 # 5",
        "2 8 3\n1 6 4\n7 -1 5",
        "[[2 8 3]\n [1 6 4]\n [7 0 5]]",
        "board = np.array([[2, 8, 3], [1, 6, 4], [7, 0, 5]])",
        "Reach the goal in 5 moves\n2 8 3\n1 6 4\n7 0 5",
        "２ ８ ３\n1\xa06\xa04\n7 0 5",
    ],
)
def test_a_board_without_a_goal_gets_the_ordered_one_and_says_so(opened, text):
    reading = opened(text)
    assert (reading.file.problem.start, reading.file.problem.goal) == (START, ORDERED)
    assert [note.code for note in reading.notes] == ["ordered-goal"]


@pytest.mark.parametrize(
    "text",
    [
        "283164705\n123804765",
        "283164705 123804765",
        "Task 1\n2,8,3\n1,6,4\n7,,5\nTask 1 goal\n1,2,3\n8,,4\n7,6,5",
        "283164705 -> 123804765",
        "start: 283164705 goal: 123804765",
        "2 8 3/1 6 4/7 0 5\n1 2 3/8 0 4/7 6 5",
        "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5",
        "2,8,3\n1,6,4\n7,,5\n,,\n1,2,3\n8,,4\n7,6,5",
        "Start\t\t\t\tGoal\n2\t8\t3\t\t1\t2\t3\n1\t6\t4\t\t8\t\t4\n7\t\t5\t\t7\t6\t5",
        "2 8 3    1 2 3\n1 6 4 -> 8 _ 4\n7 _ 5    7 6 5",
        "[[[2,8,3],[1,6,4],[7,0,5]], [[1,2,3],[8,0,4],[7,6,5]]]",
        "Цель:\n1 2 3\n8 0 4\n7 6 5\nНачало:\n2 8 3\n1 6 4\n7 0 5",
        "2 8 3\n1 6 4\n7 0 5\ngoal 123804765",
        "3\n2 8 3\n1 6 4\n7 0 5\n1 2 3\n8 0 4\n7 6 5",
        "Цель      Начало\n1 2 3    2 8 3\n8 0 4    1 6 4\n7 6 5    7 0 5",
        "Goal state,,,,Initial state\n1,2,3,,2,8,3\n8,,4,,1,6,4\n7,6,5,,7,,5",
        "3\n2 8 3\n1 6 4\n7 0 5\n3\n1 2 3\n8 0 4\n7 6 5",
        "1) 2 8 3 1 6 4 7 0 5\n2) 1 2 3 8 0 4 7 6 5",
        "1 2 3    2 8 3\n8 0 4    1 6 4\n7 6 5    7 0 5\nGoal     Start",
        "1 2 3    2 8 3\n8 0 4 <- 1 6 4\n7 6 5    7 0 5",
        "To:\n123804765\nFrom:\n283164705",
        "Final: 123804765\nFrom: 283164705",
        "Кінцевий стан:\n123804765\nПочатковий стан:\n283164705",
        "Here is the goal state:\n1 2 3\n8 0 4\n7 6 5\nHere is the start state:\n2 8 3\n1 6 4\n7 0 5",
        "goal = [[1,2,3],[8,0,4],[7,6,5]]\nstart = [[2,8,3],[1,6,4],[7,0,5]]",
        '{"goal": [[1,2,3],[8,0,4],[7,6,5]], "start": [[2,8,3],[1,6,4],[7,0,5]]}',
        "283164705\n\n1 2 3\n8 0 4\n7 6 5",
    ],
)
def test_a_second_board_is_the_goal(opened, text):
    reading = opened(text)
    assert (reading.file.problem.start, reading.file.problem.goal, reading.notes) == (START, GOAL, ())


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t", ", "])
def test_boards_of_every_size_come_back_as_typed(opened, separator):
    rng = random.Random(1)
    for rows in range(2, 6):
        for columns in range(2, 6):
            for blank in ["0", "_", "*", "-"] + [""] * (separator != " "):
                shuffles = [rng.sample(range(rows * columns), rows * columns) for _ in range(2)]
                boards = [tuple(zip(*[iter(tiles)] * columns, strict=True)) for tiles in shuffles]
                texts = ["\n".join(separator.join(str(t or blank) for t in row) for row in b) for b in boards]
                assert opened(texts[0]).file.problem.start == boards[0]
                assert parse_boards("\n\n".join(texts)) == boards


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("2 8 3\n1 6 4\n7   5", "board-ragged", 3),
        ("2 8 3\n1 6 4\n7 O 5", "board-bad-cell", 3),
        ("2 8 3\n1 6 4\n7 0 7", "repeated-tile", None),
        ("2,8,3\n1,6,4\n7,9,5", "bad-tile", None),
        ("2 8 3\n1 6 4\n7 0 5\n\n1 2\n3 0", "unequal-sizes", None),
        ("123450", "board-shape", None),
        ("4\n2 8 3\n1 6 4\n7 0 5", "board-size-line", 1),
        ("Goal:\n2 8 3\n1 6 4\n7 0 5", "board-only-goal", None),
        ("123457B8096CDAEE", "repeated-tile", None),
        ("1 0\n2 1\n3 2\n0 3", "file-which-kind", None),
        ("283164755", "repeated-tile", None),
        ("0 1 2 3\n4 5 6 7\n2 3 0 1\n6 7 4 5", "board-two-ways", None),
    ],
)
def test_a_slip_is_named_and_not_read_as_a_graph(refused, text, code, line):
    assert refused(text) == (code, line)


@pytest.mark.parametrize(
    "text",
    ["1234 57b8 096c daef", "1 2 3 4\n5 7 B 8\n_ 9 6 C\nD A E F", "1234\n57B8\n096C\nDAEF", "4\n123457B8096CDAEF"],
)
def test_hexadecimal_tiles(opened, text):
    assert opened(text).file.problem.start == ((1, 2, 3, 4), (5, 7, 11, 8), (0, 9, 6, 12), (13, 10, 14, 15))


def test_a_size_line_folds_a_board_that_is_not_square(opened):
    assert opened("2 3\n1 2 3 4 0 5").file.problem.start == ((1, 2, 3), (4, 0, 5))


def test_a_known_shape_folds_one_line():
    assert parse_board("123450", (2, 3)) == ((1, 2, 3), (4, 5, 0))
    with pytest.raises(InputError, match="board-one-expected"):
        parse_board("283164705 123804765")


def test_a_goal_from_the_command_line_replaces_the_ordered_one(opened):
    reading = opened("283164705", goal="123 8_4 765")
    assert (reading.file.problem.goal, reading.notes) == (GOAL, ())
