"""Whatever a student types, checking it gives a verdict, or a refusal that can be worded."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.wording.errors import describe
from explorer.wording.verdicts import mistakes_by_line, summary_text
from search.errors import InputError
from search.files import read
from search.kinds import KINDS
from search.methods.method import Method
from search.practice.check import check_answer

PIECES = [
    *("A", "B", "S", "Київ", "1", "2", "0", "II", "left", "U", "to", "on", "table", "283164705", "2 8 3/1 6 4/7 0 5"),
    *(" ", " ", "\n", ",", ";", "/", "->", "(", ")", "1.", "²", ".", "|", "f=1", "= 2", "Step"),
    *("Solution:", "cost 3", "Step\tNode\tg\tOPEN\n", "\t", "(3)", "[[", "]]", "no solution", "Name:"),
]


@pytest.mark.parametrize("part", [None, "order", "solution"])
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(text=st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_answer(kind, part, text):
    problem = read(Path(__file__).parent / "saved" / "format-1" / f"{kind}.json").problem
    try:
        verdict = check_answer(problem, Method("bfs"), text, part=part)
        assert 0 <= verdict.score <= 1 and summary_text(verdict)
        assert bool(mistakes_by_line(verdict)) != verdict.right
    except InputError as error:
        assert "\n" not in describe(error)
