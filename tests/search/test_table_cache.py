import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from search.common import cache
from search.engine import table_cache
from search.engine.table_cache import cached_table
from search.errors import Cancelled
from search.kinds.tiles.patterns import tile_patterns

CONTENT = list(range(100))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    return tmp_path / "tables"


def fetch(name="sample"):
    """As a new process would. Returns whether the table had to be built."""
    table_cache._in_use.clear()
    built = []

    def fill(table):
        table[:] = CONTENT
        built.append(name)

    assert cached_table(name, len(CONTENT), fill).tolist() == CONTENT
    return bool(built)


def test_a_table_is_built_once(folder):
    assert [fetch(), fetch()] == [True, False]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:50], lambda b: b[:-1], lambda b: b + b"\0", lambda b: b"\1" + b[1:]]
)
def test_a_damaged_table_is_built_again(folder, damage):
    fetch()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [fetch(), fetch()] == [True, False]


def test_a_table_under_another_name_is_not_trusted(folder):
    fetch("one")
    (path,) = folder.iterdir()
    path.rename(path.with_stem("two"))
    assert fetch("two")


def test_writers_at_once_leave_one_good_file(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fetch, ["sample"] * 40))
    assert len(list(folder.iterdir())) == 1
    assert not fetch()


def test_an_unwritable_cache_only_costs_time(folder):
    folder.touch()
    assert [fetch(), fetch()] == [True, True]


def test_the_least_recently_used_table_makes_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 250)
    for age, name in enumerate("ab"):
        fetch(name)
        os.utime(next(folder.glob(f"{name}.*")), (age, age))
    fetch("a")
    fetch("c")
    assert sorted(path.stem for path in folder.iterdir()) == ["a", "c"]


def test_a_build_reports_progress_and_a_cancelled_one_leaves_nothing(folder):
    goal, fractions = np.arange(9).reshape(3, 3), []

    def cancel_halfway(fraction):
        if fraction > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        tile_patterns(goal, cancel_halfway)
    assert not folder.exists()
    tile_patterns(goal, fractions.append)
    assert fractions == sorted(fractions)
    assert (fractions[0], round(fractions[-1], 1)) == (0, 1)


def test_goals_that_differ_by_turning_and_renaming_share_tables(folder):
    goal = np.arange(6).reshape(2, 3)
    for other in (goal, goal.T, goal[::-1], (goal + 1) % 6):
        tile_patterns(other)
    assert len(list(folder.iterdir())) == 1
