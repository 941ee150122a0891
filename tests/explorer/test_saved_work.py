"""`saved` holds the data folder as each release left it. Never write those files again."""

import shutil
from pathlib import Path

import pytest

from explorer.classroom.practice.store import PracticeStore
from explorer.state.settings import recovery_folder
from explorer.window.work.journal import find_abandoned
from search import Method, read

TESTS = Path(__file__).parents[1]
PROBLEMS = TESTS / "search" / "saved" / "format-1"


@pytest.fixture(autouse=True, params=sorted((TESTS / "explorer" / "saved").iterdir()), ids=lambda path: path.name)
def data_folder(request, clean_application):
    shutil.copytree(request.param, recovery_folder().parent)


def test_work_left_by_a_crash_is_found_whole():
    journal, drafts = find_abandoned()
    journal.release()
    assert [draft.file for draft in drafts] == [read(path) for path in sorted(PROBLEMS.glob("*.json"))]


def test_an_unfinished_practice_resumes():
    saved = PracticeStore(read(PROBLEMS / "graph.json").problem, Method("ucs")).resume(None).to_json()
    assert (saved["taken"], saved["hints"], saved["ask_values"]) == ([0], 1, False)
