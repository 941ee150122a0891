import pytest

DISTANCES = ((0, 1, 2, 3), (1, 0, 4, 5), (2, 4, 0, 6), (3, 5, 6, 0))


def explicit(layout, numbers, size=4, kind="TSP"):
    heading = f"NAME : t\nTYPE : {kind}\nDIMENSION : {size}\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : {layout}"
    return f"{heading}\nEDGE_WEIGHT_SECTION\n{numbers}\nEOF\n"


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "9999 1 2 3\n1 9999 4 5\n2 4 9999 6\n3 5 6 9999"),
        ("UPPER_ROW", "1 2 3 4 5 6"),
        ("LOWER_COL", "1 2 3 4 5 6"),
        ("LOWER_ROW", "1 2 4 3 5 6"),
        ("UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
        ("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ],
)
def test_every_layout_of_a_matrix(opened, layout, numbers):
    assert opened(explicit(layout, numbers)).file.problem.distances == DISTANCES


def test_an_asymmetric_instance(opened):
    assert opened(explicit("FULL_MATRIX", "0 1 2 0", 2, "ATSP")).file.problem.distances == ((0, 1), (2, 0))


@pytest.mark.parametrize(
    ("metric", "point", "distance"),
    [
        ("EUC_2D", "1.5 2", 3),  # 2.5 rounds up, not to the even number.
        ("CEIL_2D", "1 1", 2),
        ("MAN_2D", "3 -4", 7),
        ("MAX_2D", "3 -4", 4),
        ("ATT", "30 40", 16),
        ("GEO", "1.30 0", 167),  # A degree and a half of a meridian.
        ("EUC_3D", "2 3 6", 7),
    ],
)
def test_every_kind_of_distance(opened, metric, point, distance):
    origin = " 0" * len(point.split())
    text = f"DIMENSION: 2\nEDGE_WEIGHT_TYPE: {metric}\nNODE_COORD_SECTION\n1{origin}\n2 {point}"
    assert opened(text).file.problem.distances == ((0, distance), (distance, 0))


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (explicit("UPPER_ROW", "1 2 3"), "tsplib-count", None),
        (explicit("UPPER_ROW", "1 2 3 4 5 six"), "file-unexpected", 7),
        (explicit("UPPER_ROW", "1", size=85900), "file-too-many-cities", None),
        (explicit("UPPER_ROW", "1 2 3 4 5 6", kind="CVRP"), "tsplib-unsupported", None),
        ("DIMENSION: 3", "tsplib-missing", None),
    ],
)
def test_refusals(refused, text, code, line):
    assert refused(text) == (code, line)
