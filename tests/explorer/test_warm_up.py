"""Kernels are compiled by a child process, and a search goes on without it if that can't be."""

import threading

import pytest

from explorer.threads.warm_up import Kernels, WarmUp
from search.errors import Cancelled


@pytest.fixture
def warm_up(qapp, tmp_path, monkeypatch):
    """Its stamps go to an empty folder. The child uses the usual cache, so it has little to do."""
    monkeypatch.setattr("search.engine.kernel_cache.folder", lambda: tmp_path / "kernels")
    warm_up = WarmUp()
    yield warm_up
    warm_up.stop()


def test_a_search_waits_for_its_kind_and_can_give_up(warm_up):
    cancelled = threading.Event()
    warm_up.start(["graph"])
    warm_up.wait_for(Kernels("graph"), cancelled)
    assert Kernels("graph").stamp.exists()
    cancelled.set()
    warm_up.wait_for(Kernels("graph"), cancelled)
    with pytest.raises(Cancelled):
        warm_up.wait_for(Kernels("tour"), cancelled)


def test_an_unusable_cache_keeps_no_search_waiting(warm_up, tmp_path):
    (tmp_path / "kernels").write_text("a file where the folder should be")
    warm_up.start(["graph"])
    warm_up.wait_for(Kernels("graph"), threading.Event())
    assert not Kernels("graph").stamp.exists()
