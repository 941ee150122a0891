"""Small files as students, lecturers and their programs write them, with the right results in expected.tsv."""

import csv
import shlex
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def expected_rows():
    """The file's name, the arguments of `solve`, and the set of right results."""
    rows = csv.reader(
        (FOLDER / "expected.tsv").read_text("utf-8").splitlines()[1:], delimiter="\t", quoting=csv.QUOTE_NONE
    )
    return [
        pytest.param(name, shlex.split(arguments), set(right.split(" or ")), id=f"{name}-{number}")
        for number, (name, arguments, right) in enumerate(rows)
    ]
