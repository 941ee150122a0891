"""Tree exports, read back with other programs where they are installed."""

import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from explorer.exports.catalog import SUFFIXES
from explorer.exports.tree.dialog import TreeExportDialog
from explorer.exports.tree.writing import MOST_IN_TIKZ, write_tree
from explorer.views.tree.layout.scope import Scope
from explorer.widgets.theme import LIGHT, PRINT
from search.errors import Cancelled
from search.kinds.blocks.platforms import Blocks
from search.kinds.graph.problem import Graph
from search.kinds.tiles.problem import Tiles, ordered_board
from search.methods.method import Method
from search.run import solve

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = ("<b>&", "=1+1", "a_b%", '\\N"]', "Київ")
HARDEST = Tiles(((8, 6, 7), (2, 5, 4), (3, 0, 1)), ordered_board(3, 3))


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


def output(*command, folder=None):
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout.decode(errors="replace")


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def written(trace, path, *options, **named):
    write_tree(trace, trace.steps, path, *options, **named)
    return path


@pytest.fixture(scope="module")
def named():
    edges = (*((a, b, 1.5) for a, b in pairwise(NAMES)), (NAMES[0], NAMES[2], 7))
    return solve(Graph(NAMES, edges, NAMES[:1], NAMES[-1:], {}, False), Method("ucs"))


@pytest.fixture(scope="module")
def huge():
    return solve(HARDEST, Method("bfs"))


def test_svg_holds_names_as_text_and_only_the_nodes_of_the_step(named, tmp_path):
    assert set(NAMES) <= set(svg_texts(written(named, tmp_path / "tree.svg").read_bytes()))
    write_tree(named, 1, tmp_path / "tree.svg")
    assert set(NAMES) & set(svg_texts((tmp_path / "tree.svg").read_bytes())) == set(NAMES[:3])


@needs("pdftotext")
def test_pdf_is_one_page_with_the_names(named, tmp_path):
    text = output("pdftotext", written(named, tmp_path / "tree.pdf"), "-")
    assert text.count("\f") == 1 and all(name in text for name in NAMES)


@needs("pdflatex", "pdftotext")
def test_tikz_compiles(named, tmp_path):
    blocks = solve(Blocks((("Б", "3"), ("1",), ()), (("3", "Б", "1"), (), ())), Method("idastar"))
    for trace, expected in ((named, NAMES), (blocks, ["Б"])):
        written(trace, tmp_path / "tree.tex", ghosts=True)
        output("pdflatex", "-interaction=batchmode", "-halt-on-error", "tree.tex", folder=tmp_path)
        text = output("pdftotext", tmp_path / "tree.pdf", "-")
        assert text.count("\f") == 1 and all(name in text for name in expected)


@needs("dot")
def test_graphviz_reads_the_names_back(named, tmp_path):
    assert set(NAMES) <= set(svg_texts(output("dot", "-Tsvg", written(named, tmp_path / "tree.dot"))))


def test_dot_has_the_pointers_of_the_trace(named, tmp_path):
    edges = re.findall(r"n(\d+) -> n(\d+) \[label", written(named, tmp_path / "tree.dot").read_text("utf-8"))
    assert [(int(a) - 1, int(b) - 1) for a, b in edges] == [(named.parent[row], row) for row in range(1, named.size)]


@pytest.mark.parametrize(("theme", "coloured"), [(LIGHT, True), (PRINT, False)])
def test_print_has_no_colour(tmp_path, theme, coloured):
    trace = solve(Blocks((("2", "3"), ("1",), ()), (("3", "2", "1"), (), ())), Method("astar"))
    with Image.open(written(trace, tmp_path / "tree.png", None, theme)) as image:
        assert np.ptp(np.asarray(image.convert("RGB")), axis=2).any() == coloured


def test_a_huge_tree_gives_the_solution_and_says_what_is_left_out(huge, tmp_path):
    texts = svg_texts(written(huge, tmp_path / "tree.svg").read_bytes())
    assert {f"#{row + 1}" for row in huge.solution.rows} <= set(texts)
    assert any(f"of {huge.size:,}" in text for text in texts)


def test_the_whole_of_a_huge_tree_is_a_picture_of_density(huge, tmp_path):
    assert "<image" in written(huge, tmp_path / "tree.svg", Scope()).read_text("utf-8")


def test_tikz_stops_at_what_tex_can_hold(huge, tmp_path):
    source = written(huge, tmp_path / "tree.tex", Scope("depth", 20)).read_text("utf-8")
    places = re.findall(r"\(n\d+\) at \(([\d.]+), ", source)
    assert len(places) == MOST_IN_TIKZ and max(map(float, places)) < 16_383


@pytest.mark.parametrize("suffix", SUFFIXES["tree"])
def test_cancelling_leaves_the_old_file(named, tmp_path, suffix):
    def cancel(share):
        if share > 0.5:
            raise Cancelled

    path = tmp_path / f"tree{suffix}"
    path.write_text("old")
    with pytest.raises(Cancelled):
        written(named, path, progress=cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_dialog_exports_the_chosen_part(qtbot, window, huge, tmp_path):
    dialog = TreeExportDialog(window, huge, huge.steps)
    dialog.show()
    assert dialog.scope.kind == "path"
    qtbot.keyClick(dialog.format, Qt.Key.Key_End)
    qtbot.keyClick(dialog.part, Qt.Key.Key_Home)
    qtbot.keyClick(dialog.part, Qt.Key.Key_Down)
    dialog.levels.setValue(3)
    count = int((huge.depth <= 3).sum())
    qtbot.waitUntil(lambda: f"{count} of" in dialog.summary.text(), timeout=60_000)
    dialog.save_to(tmp_path / "tree.dot")
    qtbot.waitUntil((tmp_path / "tree.dot").exists, timeout=60_000)
    assert (tmp_path / "tree.dot").read_text("utf-8").count("->") == count - 1


def test_a_typed_suffix_outranks_the_chosen_format(qtbot, window, named, tmp_path):
    dialog = TreeExportDialog(window, named, named.steps)
    dialog.show()
    qtbot.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    name = dialog.findChild(QLineEdit, "fileNameEdit")
    name.setText(str(tmp_path / "tree.png"))
    qtbot.keyClick(name, Qt.Key.Key_Return)
    qtbot.waitUntil((tmp_path / "tree.png").exists, timeout=60_000)
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
