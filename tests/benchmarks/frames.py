"""How smooth and how quick the real window is. Needs a display; each measurement starts the program afresh.

    xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.frames [--nodes N] [--only NAME...]

A timer asks for a frame 60 times a second and sends the input of that frame. A gap is the time from the end of one
painting of the tree to the end of the next, so everything else that holds the GUI thread counts. The work per frame
is that thread's processor time, which a busy machine disturbs less.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
FRAME_MS = 16
GESTURE_FRAMES = 240
# With Manhattan distance, A* needs far more nodes for this board than any machine holds.
HOPELESS = ((0, 12, 9, 13), (15, 11, 10, 14), (3, 7, 2, 5), (4, 8, 6, 1))
# Depth-first search from the ordered board meets this one 116,277 moves down.
DEEP = ((15, 0, 14, 8), (3, 2, 10, 7), (4, 6, 1, 5), (9, 13, 12, 11))


def wide_search(nodes):
    from search.kinds.tiles.problem import Tiles, ordered_board
    from search.methods.method import Method

    return Tiles(HOPELESS, ordered_board(4, 4)), Method("astar", "manhattan", max_nodes=nodes)


def deep_search():
    from search.kinds.tiles.problem import Tiles, ordered_board
    from search.methods.method import Method

    return Tiles(ordered_board(4, 4), DEEP), Method("dfs")


def report(name, value):
    print(json.dumps([name, value]), flush=True)


class Pilot:
    """Drives the window. A script is a generator that gives up the GUI thread for one frame at each `yield`."""

    def __init__(self, window, nodes):
        self.window, self.nodes = window, nodes
        self.run, self.tree = window.run, window.workspace.tree
        self.painted = []
        self.tree.painted.connect(lambda: self.painted.append(time.perf_counter()))

    def until(self, condition):
        while not condition():
            yield

    def timed(self, name, script):
        self.painted.clear()
        began = time.thread_time()
        for _ in script:
            self.tree.update()
            yield
        gaps = sorted(1000 * (b - a) for a, b in zip(self.painted, self.painted[1:], strict=False))
        ranks = ", ".join(f"{word} {gaps[int(share * (len(gaps) - 1))]:.0f}" for word, share in RANKS.items())
        work = 1000 * (time.thread_time() - began) / len(gaps)
        report(name, f"{ranks} ms ({len(gaps)} frames, {work:.1f} ms of work each)")
        yield from self.until(lambda: self.tree.settled)

    def load(self, problem, method):
        from search.files import ProblemFile

        self.window.open_file(ProblemFile(problem, method))
        self.run.reset()
        yield from self.until(lambda: self.tree.settled)
        self.run.set_speed(None)

    def search(self):
        self.run.play()
        yield from self.until(lambda: self.run.finished and self.tree.settled)

    def wheel(self, widget, point, turn):
        from PySide6.QtCore import QPoint, Qt
        from PySide6.QtGui import QWheelEvent
        from PySide6.QtWidgets import QApplication

        plain = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(widget, QWheelEvent(point, widget.mapToGlobal(point), QPoint(), QPoint(0, turn), *plain))

    def drag(self, widget, points):
        from PySide6.QtCore import QEvent, Qt
        from PySide6.QtGui import QMouseEvent
        from PySide6.QtWidgets import QApplication

        left, kinds = Qt.MouseButton.LeftButton, QEvent.Type
        events = [kinds.MouseButtonPress, *[kinds.MouseMove] * (len(points) - 2), kinds.MouseButtonRelease]
        for kind, point in zip(events, points, strict=True):
            event = QMouseEvent(kind, point, widget.mapToGlobal(point), left, left, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(widget, event)
            yield

    def zoom(self, least, most):
        """In to one zoom and out to another, with the wheel."""
        framing, middle = self.tree.framing, self.tree.viewport.center()
        for turn, arrived in ((40, lambda zoom: zoom >= most), (-40, lambda zoom: zoom <= least * 1.01)):
            while not arrived(framing.camera.zoom_of(framing.target)):
                self.wheel(self.tree, middle, turn)
                yield

    def pan(self):
        from PySide6.QtCore import QPointF

        middle = self.tree.viewport.center()
        swing = (QPointF(900 * math.sin(i / 30), 120 * math.sin(i / 17)) for i in range(GESTURE_FRAMES))
        yield from self.drag(self.tree, [middle + offset for offset in swing])

    def scrub(self):
        timeline, last = self.window.workspace.timeline, self.run.trace.steps
        shares = ((1 + math.cos(2 * math.pi * i / (GESTURE_FRAMES - 2))) / 2 for i in range(GESTURE_FRAMES))
        yield from self.drag(timeline, [timeline.position_of(round(last * share)) for share in shares])

    def scroll(self):
        from PySide6.QtWidgets import QTableView

        bars = [table.verticalScrollBar() for table in self.window.workspace.lists.findChildren(QTableView)]
        for frame in range(GESTURE_FRAMES):
            bar = bars[frame * len(bars) // GESTURE_FRAMES]
            bar.setValue(bar.maximum() * frame // GESTURE_FRAMES)
            yield

    def play(self):
        """The playback hides the tree, so its own picture is timed."""
        playback = self.window.workspace.playback
        playback.scene.painted.connect(lambda: self.painted.append(time.perf_counter()))
        playback.toggle()
        yield from range(GESTURE_FRAMES)
        playback.leave()

    def frames(self):
        yield from self.load(*wide_search(self.nodes))
        yield from self.timed(f"Frames: A* flat out to {self.nodes:,} nodes", self.search())
        whole = self.tree.framing.camera.fitting_zoom
        yield from self.timed("Frames: zooming, density to boards and back", self.zoom(whole, 1.5))
        for name, zoom in (("density", whole * 20), ("dots", 0.1), ("the smallest boards", 0.4)):
            self.tree.fit()
            yield from self.until(lambda: self.tree.settled)
            yield from self.zoom(math.inf, zoom)
            yield from self.until(lambda: self.tree.settled)
            yield from self.timed(f"Frames: panning {name}", self.pan())
        self.tree.fit()
        yield from self.timed("Frames: scrolling the lists", self.scroll())
        yield from self.timed("Frames: scrubbing", self.scrub())

    def chain(self):
        yield from self.load(*deep_search())
        yield from self.timed("Frames: depth-first flat out", self.search())
        name = f"a chain {len(self.run.trace.solution.rows) - 1:,} deep"
        yield from self.timed(f"Frames: zooming {name}", self.zoom(self.tree.framing.camera.fitting_zoom, 1.5))
        self.tree.go_to(0)
        yield from self.timed(f"Frames: playing {name}", self.play())

    def grid(self):
        from PySide6.QtCore import QPointF, QRectF

        from search.methods.method import Method
        from tests.benchmarks.grids import grid_of, terrains

        yield from self.load(grid_of(next(terrains(1))[1]), Method("astar"))
        yield from self.timed("Frames: A* flat out on a 1024×1024 grid", self.search())
        yield from self.timed("Frames: scrubbing on it", self.scrub())
        canvas = self.window.workspace.editor.canvas
        middle, turns = QRectF(canvas.rect()).center(), [30] * 90 + [-30] * 90
        yield from self.timed("Frames: zooming it", (self.wheel(canvas, middle, turn) for turn in turns))
        yield from self.timed("Frames: playing its route", self.play())
        stroke = [middle + QPointF(120 * math.sin(i / 30), 120 * math.sin(i / 17)) for i in range(GESTURE_FRAMES)]
        yield from self.timed("Frames: painting on it", self.drag(canvas, stroke))

    def speed(self):
        yield from self.load(*wide_search(self.nodes // 10))  # As in `search_alone`.
        yield from self.search()
        yield from self.load(*wide_search(self.nodes))
        began = time.perf_counter()
        self.run.play()
        yield from self.until(lambda: self.run.finished)
        report("seconds", time.perf_counter() - began)

    def memory(self):
        """Resident megabytes after every 50 of 200 runs, each of its own size."""
        import psutil

        for number in range(1, 201):
            yield from self.load(*wide_search(100_000 + number))
            yield from self.search()
            if number % 50 == 0:
                report(number, psutil.Process().memory_info().rss >> 20)

    def half_way(self):
        yield from self.load(*wide_search(2 * self.nodes))
        self.run.play()
        yield from self.until(lambda: self.run.trace.size > self.nodes // 2)

    def pause(self):
        """Until the last snapshot comes, after which the search thread does nothing."""
        yield from self.half_way()
        began = time.perf_counter()
        self.run.pause()
        snapshots = [time.perf_counter()]
        self.run.trace_changed.connect(lambda: snapshots.append(time.perf_counter()))
        yield from self.until(lambda: time.perf_counter() > snapshots[-1] + 1)
        report("seconds", snapshots[-1] - began)

    def close(self):
        yield from self.half_way()
        report("closing", time.time())
        self.window.close()
        report("closed", time.time())

    def start(self):
        yield from self.until(lambda: self.painted)
        report("shown", time.time() - (time.perf_counter() - self.painted[0]))

    def first_answer(self):
        yield from self.start()
        self.run.set_speed(None)
        yield from self.search()
        report("solved", time.time())

    def untouched(self):
        import psutil

        began = time.monotonic()
        yield from self.until(lambda: time.monotonic() - began > 10)
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        report("seconds", sum(sum(process.cpu_times()[:4]) for process in processes))


RANKS = {"median": 0.5, "95 %": 0.95, "longest": 1}


def fly(script, nodes, pilot=Pilot):
    """Launch the program as its command does, and run a script of the pilot's in its event loop."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from explorer.window.launch import launch

    run_events = QApplication.exec

    def run_events_with_pilot(app):
        window = next(widget for widget in app.topLevelWidgets() if hasattr(widget, "workspace"))
        steps = getattr(pilot(window, nodes), script)()
        timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: next(steps, True) and app.exit())
        sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
        timer.start()
        return run_events()

    QApplication.exec = run_events_with_pilot
    return launch()


def search_alone(nodes):
    from search.run import Search

    Search(*wide_search(nodes // 10)).run()  # Loads the machine code.
    search, began = Search(*wide_search(nodes)), time.perf_counter()
    search.run()
    report("seconds", time.perf_counter() - began)


def measure(script, nodes, cold=False, program=__file__):
    """What a fresh process reports, and when it began and ended. It gets settings of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", *["PUZZLE_EXPLORER_CACHE"] * cold)
        environment = os.environ | dict.fromkeys(folders, home) | {"PYTHONPATH": str(ROOT)}
        command, began = [sys.executable, program, "--script", script, "--nodes", str(nodes)], time.time()
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
        return dict(map(json.loads, output.splitlines())), began, time.time()


def frame_rows(nodes, _repeats):
    for script in ("frames", "chain", "grid"):
        yield from measure(script, nodes)[0].items()


def speed_rows(nodes, repeats):
    pairs = [[measure(script, nodes)[0]["seconds"] for script in ("alone", "speed")] for _ in range(repeats)]
    alone, shown = map(statistics.median, zip(*pairs, strict=True))
    yield "Search speed with the window", f"{alone / shown:.0%} ({shown:.2f} s against {alone:.2f} s)"


def latency_rows(nodes, repeats):
    yield "Pause", milliseconds(measure("pause", nodes)[0]["seconds"] for _ in range(repeats))
    closes = [measure("close", nodes) for _ in range(repeats)]
    yield "Close: the window is gone", milliseconds(times["closed"] - times["closing"] for times, _, _ in closes)
    yield "Close: the process is gone", milliseconds(ended - times["closing"] for times, _, ended in closes)


def start_rows(nodes, repeats):
    for name, cold in (("Start-up", False), ("Start-up with an empty cache", True)):
        starts = (measure("start", nodes, cold) for _ in range(repeats))
        yield name, milliseconds(times["shown"] - began for times, began, _ in starts)
    answers = (measure("first_answer", nodes, cold=True) for _ in range(repeats))
    yield "From launch to a solved example, empty cache", milliseconds(t["solved"] - began for t, began, _ in answers)
    seconds = measure("untouched", nodes, cold=True)[0]["seconds"]
    yield "Processor time of a first launch left alone for 10 s", f"{seconds:.1f} s"


def memory_rows(nodes, repeats):
    sizes = measure("memory", nodes)[0]
    yield "Memory after 50, 100, 150 and 200 runs", ", ".join(map(str, sizes.values())) + " MB"


def milliseconds(seconds):
    seconds = list(seconds)
    return f"median {1000 * statistics.median(seconds):.0f}, longest {1000 * max(seconds):.0f} ms"


GROUPS = {
    "frames": frame_rows,
    "speed": speed_rows,
    "latency": latency_rows,
    "start": start_rows,
    "memory": memory_rows,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--script", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.script:
        return search_alone(args.nodes) if args.script == "alone" else fly(args.script, args.nodes)
    measure("speed", args.nodes)  # fills the cache of kernels
    print("| Measure | Result |\n|---|---|")
    for group in args.only:
        for name, result in GROUPS[group](args.nodes, args.repeats):
            print(f"| {name} | {result} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
