"""The longest that each heavy action holds the real window. Needs a display.

    xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.stalls [--only NAME...]

A stall is the longest gap between the ticks of a 16 ms timer, from the action until all that it began has ended.
Beside it is the most processor time that the program used in one gap: if that is far less, the machine was busy.
"""

import argparse
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.frames import Pilot, fly, measure, report, wide_search

QUIET_SECONDS = 0.35  # longer than the delay before an autosave
FILES = "STALLS_FOLDER"


class StallPilot(Pilot):
    def held(self, name, *actions):
        """Each action is a function or a script, and has a tick of its own."""
        gaps, last = [], (time.perf_counter(), time.process_time())
        for _ in self.carry_out(actions):
            yield
            now = time.perf_counter(), time.process_time()
            gaps.append((now[0] - last[0], now[1] - last[1]))
            last = now
        report(name, [round(1000 * max(column)) for column in zip(*gaps, strict=True)])

    def carry_out(self, actions):
        for action in actions:
            if callable(action):
                action()
            else:
                yield from action
            yield
        yield from self.rest()

    def rest(self):
        from explorer.threads.background import is_working

        since = time.perf_counter()
        while time.perf_counter() < since + QUIET_SECONDS:
            if is_working():
                since = time.perf_counter()
            yield

    def action(self, key):
        from PySide6.QtGui import QAction

        return next(each for each in self.window.findChildren(QAction) if each.shortcut().toString() == key)

    def close_dialogs(self):
        from PySide6.QtWidgets import QApplication

        for widget in QApplication.topLevelWidgets():
            if widget is not self.window and widget.isVisible():
                widget.close()

    def open_graph(self, suffix):
        from explorer.imports.preview import Preview

        self.window.file_menu.open_path(Path(os.environ[FILES], f"graph.{suffix}"))
        yield from self.rest()
        if preview := self.window.findChild(Preview):
            preview.start.setEditText("n0")
            preview.goal.setEditText("n1")
            preview.open_button.click()

    def formats(self):
        yield from self.rest()
        for suffix in ("csv", "dot", "gml", "graphml"):
            yield from self.held(f"A large graph: open and show {suffix.upper()}", self.open_graph(suffix))

    def graph(self):
        from explorer.kinds.graph.editor import GraphEditor

        yield from self.rest()
        yield from self.held("A large graph: open and show JSON", self.open_graph("json"))
        editor, window = self.window.findChild(GraphEditor), self.window
        for command, node in (("start", "n0"), ("goal", "n1"), ("loop", "n2"), ("delete", "n3")):
            editor.canvas.pick(editor.canvas.diagram.index[node])
            yield from self.held(f"A large graph: edit ({command}) and autosave", editor.commands[command].trigger)
        yield from self.held("A large graph: undo", window.document.undo)
        yield from self.held("A large graph: run", partial(self.run.set_speed, None), self.search())
        yield from self.held("A large graph: save", self.action("Ctrl+S").trigger)

    def exports(self):
        from explorer.exports.commands import save

        yield from self.load(*wide_search(self.nodes))
        yield from self.search()
        for content, suffix in (("table", "csv"), ("report", "pdf"), ("graph", "graphml")):
            export = partial(save, self.window, content, Path(os.environ[FILES], f"run.{suffix}"))
            yield from self.held(f"{self.nodes:,} nodes: export {suffix.upper()}", export)

    def windows(self):
        yield from self.until(lambda: self.run.trace is not None)
        self.run.set_speed(None)
        yield from self.search()
        menus = self.window.menus
        for action in (action for name in ("lab", "practice", "export", "help") for action in menus[name].actions()):
            yield from self.held(f"First use: {action.text()}", action.trigger)
            self.close_dialogs()
        for number in "23451":
            action = self.action(f"Ctrl+{number}")
            yield from self.held(f"Switch kind: {action.text()}", action.trigger)
        yield from self.held("Change the theme", self.action("Ctrl+D").trigger)
        yield from self.held("Change the language", self.window.appearance.languages["ru"].trigger)

    def cold(self):
        import random

        from search.kinds.tiles.problem import Tiles, ordered_board
        from search.methods.method import Method

        load = self.load(*wide_search(10_000_000))
        yield from self.held("A 15-puzzle to ten million nodes with an empty cache", load, self.search())
        goal = ordered_board(5, 5)
        problem = Tiles(Tiles(goal, goal).shuffled(random.Random(1)), goal)
        load = self.load(problem, Method(max_nodes=100_000))
        yield from self.held("A 5×5 board with an empty cache", load, self.search())


SCRIPTS = ("graph", "exports", "windows", "formats", "cold")
QUICK = SCRIPTS[:3]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=int, default=10_000_000)
    parser.add_argument("--edges", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", choices=SCRIPTS, default=QUICK, help="formats and cold are slow")
    parser.add_argument("--script", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.script:
        return fly(args.script, args.nodes, StallPilot)
    from tests.benchmarks.open_large_graphs import random_edges, texts

    with tempfile.TemporaryDirectory() as folder:
        os.environ[FILES] = folder
        for suffix, text in texts(random_edges(args.edges)):
            Path(folder, f"graph.{suffix}").write_text(text)
            if "formats" not in args.only:
                break
        print("| Action | Stall, ms | Processor time, ms |\n|---|--:|--:|")
        for script in args.only:
            for name, (gap, work) in measure(script, args.nodes, script == "cold", __file__)[0].items():
                print(f"| {name} | {gap} | {work} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
