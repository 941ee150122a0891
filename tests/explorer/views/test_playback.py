"""Playback, the painters that it draws with, and the GIF."""

import pytest
from PIL import Image, ImageChops, ImageSequence
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from explorer.exports.gif import write_gif
from explorer.painters import painter_for
from explorer.views.playback.panel import Playback
from explorer.widgets import theme
from search.errors import Cancelled, InputError
from search.kinds import Blocks, Graph, TableBlocks, Tiles, Tour
from search.methods.method import Method
from search.run import solve

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
SUSSMAN = TableBlocks([["A", "C"], ["B"]], [["C", "B", "A"]])
CROWD = TableBlocks([list("ABCD"), list("EF"), ["G"]], [list("GDCB"), list("AFE")])
DIAMOND = Graph((), (("S", "A", 1), ("S", "B", 1), ("A", "G", 1), ("B", "G", 1)), ("S",), ("G",))
TOUR = Tour(tuple("ABC"), ((0, 4, 8), (4, 0, 5), (8, 5, 0)), "A")
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def playback(qtbot, finished_run):
    def make(problem, algorithm="astar"):
        view = Playback(finished_run(problem, Method(algorithm)))
        qtbot.addWidget(view)
        view.resize(700, 150)
        with qtbot.waitExposed(view):
            view.show()
        view.speed.setCurrentIndex(view.speed.count() - 1)
        return view

    return make


def picture(draw):
    image = QImage(240, 140, QImage.Format.Format_RGB32)
    image.fill(theme.LIGHT.surface)
    with QPainter(image) as qp:
        draw(qp, QRectF(image.rect()))
    return image


@pytest.mark.parametrize("problem", [EIGHT, BLOCKS, SUSSMAN, DIAMOND, TOUR])
def test_it_plays_to_the_goal(qtbot, playback, problem):
    view = playback(problem)
    first = view.scene.grab().toImage()
    qtbot.mouseClick(view.play_button, LEFT)
    qtbot.waitUntil(lambda: not view.playing)
    assert view.run.playhead == len(view.run.trace.solution.rows) - 1
    assert problem.is_goal(view.states[view.run.playhead])
    assert view.scene.grab().toImage() != first


def test_stepping_scrubbing_and_the_move_list_share_the_playhead(qtbot, playback):
    view = playback(EIGHT)
    for button in (view.next_button, view.next_button, view.next_button, view.back_button):
        qtbot.mouseClick(button, LEFT)
    qtbot.waitUntil(lambda: view.position == 2)
    assert (view.run.playhead, view.caption.text()) == (2, "2 of 5: Tile 8 down")
    qtbot.mouseClick(view.moves.viewport(), LEFT, pos=view.moves.visualRect(view.moves.path.index(0, 4)).center())
    assert view.run.playhead == 4
    qtbot.keyClick(view.slider, Qt.Key.Key_Home)
    assert view.run.playhead == 0
    view.run.set_playhead(3)
    assert view.moves.currentIndex().column() == 3


def test_playing_after_a_rewind_brings_the_tree_back_and_a_new_run_clears_it(qtbot, playback):
    view = playback(EIGHT)
    view.run.seek(1)
    view.speed.setCurrentIndex(0)
    view.toggle()
    assert view.playing and view.run.finished
    view.run.load(BLOCKS, Method("bfs"))
    assert not view.playing and view.length == 0 and not view.play_button.isEnabled()


def test_another_path_marks_only_the_states_that_it_shares(playback):
    view = playback(DIAMOND)
    view.show_path(["S", "B", "G"])
    marks = []
    for position in range(3):
        view.seek(position)
        marks.append(view.run.playhead)
    assert marks == [0, None, 2]
    view.show_path(None)
    assert list(view.states) == ["S", "A", "G"]


def test_a_very_long_path_is_decoded_only_where_it_is_seen(qtbot, playback):
    class Endless:
        reads = 0

        def __len__(self):
            return 100_001

        def __getitem__(self, index):
            self.reads += 1
            return (EIGHT.start, ((2, 8, 3), (1, 0, 4), (7, 6, 5)))[index % 2]

    view, states = playback(EIGHT), Endless()
    view.show_path(states)
    qtbot.keyClick(view.slider, Qt.Key.Key_End)
    view.grab()
    assert view.moves.currentIndex().column() == 100_000 and states.reads < 500


@pytest.mark.parametrize("problem", [EIGHT, BLOCKS, SUSSMAN, CROWD])
def test_a_move_ends_on_the_picture_that_the_next_begins_with(qapp, problem):
    painter, state = painter_for(problem), problem.start

    def scene(*move):
        return picture(lambda qp, rect: painter.paint_scene(qp, rect, move[0], theme.LIGHT, *move[1:]))

    for child, _ in problem.successors(state):
        assert scene(state, child, 0.0) == scene(state) != scene(state, child, 0.5)
        assert scene(state, child, 1.0) == scene(child)


def test_vector_exports_get_text_and_no_images(qapp):
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    problem = TableBlocks([["<b>&"]], [["<b>&"]])
    with QPainter(svg) as qp:
        painter_for(problem).paint(qp, QRectF(0, 0, 90, 40), problem.start, theme.PRINT)
    text = bytes(buffer.data().data()).decode()
    assert "&lt;b&gt;&amp;" in text and "<image" not in text


def test_the_gif_moves_loops_and_rests_at_the_end(qapp, tmp_path):
    write_gif(solve(BLOCKS), tmp_path / "plan.gif")
    with Image.open(tmp_path / "plan.gif") as gif:
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    assert len(frames) > 100 and frames[-1][1] >= 1000
    assert frames[5][0].getpixel((0, 0)) == (255, 255, 255)
    assert ImageChops.difference(frames[0][0], frames[-1][0]).getbbox()


def test_the_gif_refuses_and_cancels(qapp, tmp_path):
    def cancel(share):
        if share > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_gif(solve(EIGHT), tmp_path / "a.gif", cancel)
    with pytest.raises(InputError, match="nothing-to-animate"):
        write_gif(solve(EIGHT, Method("bfs", max_nodes=2)), tmp_path / "a.gif")
    chain = Graph((), tuple((str(n), str(n + 1), 1) for n in range(1001)), ("0",), ("1001",))
    with pytest.raises(InputError, match="too-long-to-animate"):
        write_gif(solve(chain, Method("bfs")), tmp_path / "a.gif")


def test_a_graph_marks_the_route_that_is_played(qapp):
    painter = painter_for(DIAMOND)
    upper, lower = (
        picture(lambda qp, rect, via=via: painter.paint_path(qp, rect, ["S", via, "G"], 0, theme.LIGHT)) for via in "AB"
    )
    assert upper != lower
