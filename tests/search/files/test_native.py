import errno
import json
import os
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from search import Rules
from search.files import read
from search.files.atomic import replacing
from search.files.native import FORMAT, ProblemFile, dumps, loads, save
from search.kinds import KINDS
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.table import TableBlocks
from search.kinds.graph.problem import Graph
from search.kinds.grid.problem import Grid
from search.kinds.tiles.problem import Tiles
from search.kinds.tour.problem import Tour
from search.methods.method import Conventions, Method

SAVED = Path(__file__).parents[1] / "saved"
FILES = {
    "tiles": ProblemFile(
        Tiles(((2, 8, 3), (1, 6, 4), (7, 0, 5)), ((1, 2, 3), (8, 0, 4), (7, 6, 5))),
        Method("astar", "misplaced", weight=1.5),
        title="Вісімка",
        about="Two lines,\nand a “quote”.",
    ),
    "blocks": ProblemFile(
        Blocks((("2", "3"), ("1",), ()), (("3", "2", "1"), (), ())),
        Method("dfs", depth_limit=5, conventions=Conventions(repeats="closed")),
    ),
    "table": ProblemFile(TableBlocks((("A", "C"), ("B",)), (("C", "B", "A"),), ("C",))),
    "graph": ProblemFile(
        Graph(("S", "A", "Київ", "<b>&"), (("S", "A", 3), ("A", "Київ", 1.5)), ("S",), ("Київ",), {"A": 1}, False),
        positions={"S": (0, 0), "A": (80.5, -20)},
    ),
    "tour": ProblemFile(Tour(("A", "B", "C"), ((0, 4, 8), (4, 0, 5), (8, 6, 0)), "B")),
    "grid": ProblemFile(Grid(("S..#", ".#3.", "...G"), True, goal=((2, 3),))),
    "rules": ProblemFile(
        Rules(
            {"m": (0, 3), "boat": (0, 1)},
            (3, 0),
            "m == 0",
            [{"name": "take {i}", "for": {"i": (1, 2)}, "when": "not boat", "then": {"m": "m - i"}, "cost": "i / 2"}],
            valid="m != 2",
            h="m / 2",
            pictures={"m": {"as": "count", "label": "M", "places": ["left", "right"]}, "boat": "boat"},
        )
    ),
}
TILES = '{"format": 1,\n "kind": "tiles",\n "start": [[1, 2], [3, 0]],\n "goal": [[1, 2], [3, 0]]\n}'


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_files_saved_by_every_version_still_open(version, kind):
    assert read(SAVED / f"format-{version}" / f"{kind}.json") == FILES[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_saved_comes_back(tmp_path, kind):
    save(FILES[kind], tmp_path / "a.json")
    assert read(tmp_path / "a.json") == FILES[kind]
    assert os.listdir(tmp_path) == ["a.json"]


def test_a_long_graph_is_saved_an_edge_a_line():
    file = ProblemFile(Graph(edges=tuple((f"n{i}", f"n{i + 1}", i) for i in range(50)), h={"n1": 1}))
    assert '\n    ["n7", "n8", 7],\n' in dumps(file)
    assert loads(dumps(file)) == file


def test_a_slip_that_an_earlier_version_saved_opens_with_a_note(opened):
    file = replace(FILES["graph"], extra={"heuristic": {"S": 2}, "author": "Olena"})
    reading = opened(dumps(file).replace("\n", "\r\n"))
    assert (reading.file, reading.notes) == (file, (("fields-unused", {"names": "heuristic"}),))


def test_a_missing_cost_may_be_given(opened):
    text = '{"kind": "graph", "edges": [["S", "A", 5], ["A", "G"]]}'
    assert opened(text, default_cost="2").file.problem.edges == (("S", "A", 5), ("A", "G", 2))


def test_unknown_fields_survive_an_edit():
    file = loads(TILES.replace("{", '{"teacher": {"marks": [1, null]},'))
    edited = replace(file, problem=FILES["tiles"].problem)
    assert json.loads(dumps(edited))["teacher"] == {"marks": [1, None]}


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ('"format": 1', '"format": 2', "format-newer", 1),
        ('"format": 1', '"format": "one"', "format-invalid", 1),
        ('"tiles",', '"tiles"', "json-comma", 3),
        ('"tiles"', "tiles", "json-value", 2),
        ('"tiles",', '"tiles,', "json-open-text", 2),
        ('"kind"', "'kind'", "json-quotes", 2),
        ("]]\n}", "]],\n}", "json-trailing-comma", 4),
        ("\n}", "", "file-ends-early", 4),
        ("{", "// mine\n{", "json-comment", 1),
        ('"start"', '"goal"', "json-repeated-field", None),
        ("0]],", "3]],", "repeated-tile", 3),
        ("\n}", ',\n"Goal": [[1, 2], [0, 3]]}', "json-field-slip", 5),
        ("\n}", ',\n"metod": {}}', "json-field-slip", 5),
        ("\n}", ',\n"gaol": 1}', "json-field-slip", 5),
        ("\n}", ',\n"algorithm": "dfs"}', "json-field-of-method", 5),
        ("\n}", ',\n"depth-limit": 3}', "json-field-of-method", 5),
        ("\n}", ',\n"heuristic": "misplaced"}', "json-field-of-method", 5),
        ("\n}", ',\n"directed": false}', "json-field-of-kind", 5),
        ("\n}", ',\n"title": 5}', "json-not-text", 5),
        ("\n}", ',\n"positions": {"A": [1, NaN]}}', "json-position", 5),
    ],
)
def test_a_broken_file_names_the_line_and_the_cause(refused, old, new, code, line):
    assert refused(TILES.replace(old, new), "a.json") == (code, line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notepad_may_save_it(opened, encoding):
    assert opened(dumps(FILES["tiles"]).replace("\n", "\r\n").encode(encoding)).file == FILES["tiles"]


def test_start_and_goal_override_the_file(opened):
    assert opened(dumps(FILES["blocks"]), start="1 2 3//").file.problem.start == (("1", "2", "3"), (), ())
    assert opened(dumps(FILES["tour"]), start="C").file.problem.start == "C"
    assert opened(dumps(FILES["graph"]), goal="leaves").file.problem.goal == "leaves"


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "a.json"
    save(FILES["tiles"], path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"a\.json"):
        save(FILES["tour"], path)
    assert (read(path), os.listdir(tmp_path)) == (FILES["tiles"], ["a.json"])


def test_an_abandoned_write_leaves_nothing(tmp_path):
    with pytest.raises(KeyError), replacing(tmp_path / "tree.svg") as temporary:
        temporary.write_text("half")
        raise KeyError
    assert temporary.suffix == ".svg"
    assert os.listdir(tmp_path) == []


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    save(FILES["tour"], link)
    assert (link.is_symlink(), read(real), real.stat().st_mode & 0o777) == (True, FILES["tour"], 0o600)


def test_a_name_is_found_however_its_accents_are_stored(opened):
    text = unicodedata.normalize("NFD", dumps(FILES["graph"]))
    assert opened(text, start="Київ").file.problem.start == (unicodedata.normalize("NFD", "Київ"),)


def test_a_note_named_like_a_field_of_rules_is_kept(tmp_path):
    (tmp_path / "a.json").write_text(TILES.replace('"kind"', '"moves": 5, "kind"'))
    assert read(tmp_path / "a.json").extra == {"moves": 5}
