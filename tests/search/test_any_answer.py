"""Whatever a student types, reading it gives states, or a refusal that can be worded."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.wording.errors import describe
from search.errors import InputError
from search.files import read
from search.kinds import KINDS
from search.practice.answers import read_solution, read_states

PIECES = [
    *("A", "B", "S", "Київ", "1", "2", "0", "II", "left", "U", "to", "on", "table", "283164705", "2 8 3/1 6 4/7 0 5"),
    *(" ", " ", "\n", ",", ";", "/", "->", "(", ")", "1.", "²", ".", "|", "f=1", "= 2", "Step"),
]


@pytest.mark.parametrize("reader", [read_states, read_solution])
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(text=st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_answer(kind, reader, text):
    problem = read(Path(__file__).parent / "saved" / "format-1" / f"{kind}.json").problem
    try:
        assert isinstance(reader(problem, text), list)
    except InputError as error:
        assert "\n" not in describe(error)
