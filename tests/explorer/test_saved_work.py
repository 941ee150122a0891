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
# The samples that were open when each release's journal was written.
JOURNALS = {"0.1.0": ("blocks", "graph", "table", "tiles", "tour")}


@pytest.fixture(autouse=True, params=sorted((TESTS / "explorer" / "saved").iterdir()), ids=lambda path: path.name)
def release(request, clean_application):
    shutil.copytree(request.param, recovery_folder().parent)
    return request.param.name


def test_work_left_by_a_crash_is_found_whole(release):
    journal, drafts = find_abandoned()
    journal.release()
    assert [draft.file for draft in drafts] == [read(PROBLEMS / f"{name}.json") for name in JOURNALS[release]]


def test_an_unfinished_practice_resumes():
    saved = PracticeStore(read(PROBLEMS / "graph.json").problem, Method("ucs")).resume(None).to_json()
    assert (saved["taken"], saved["hints"], saved["ask_values"]) == ([0], 1, False)
