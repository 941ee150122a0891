"""Audits, and the textbook experiment in the real window: python -m tests.benchmarks.lab"""

import os
import random
import sys
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from explorer.lab.compare import ComparePage
from explorer.window.application import Application
from explorer.window.launch import SWITCH_SECONDS
from explorer.window.request import Request
from search import Blocks, Tiles, Tour, audit
from search.kinds.tiles.problem import ordered_board


def board(rows, columns):
    goal = ordered_board(rows, columns)
    return Tiles(Tiles(goal, goal).shuffled(random.Random(1)), goal)


def tour(cities):
    rng = random.Random(1)
    names = [str(city) for city in range(cities)]
    return Tour(names, [[rng.randint(1, 99) for _ in names] for _ in names], "0")


AUDITS = {
    "8-puzzle": (board(3, 3), "linear-conflict"),
    "2×5 board": (board(2, 5), "manhattan"),
    "15-puzzle": (board(4, 4), "manhattan"),
    "10 blocks": (Blocks([list("HBGA"), list("FED"), list("CIJ")], [list("ABCDEFGHIJ"), [], []]), "obstruction"),
    "17 cities": (tour(17), "mst"),
}


def time_audits():
    for name, (problem, heuristic) in AUDITS.items():
        audit(problem, heuristic)  # Loads the kernels.
        began, cpu = time.perf_counter(), time.process_time()
        found = audit(problem, heuristic)
        times = f"{time.perf_counter() - began:5.2f} s ({time.process_time() - cpu:.2f} s CPU)"
        print(f"audit {name:10} {times}  {found.states:9,} states, {'all' if found.exhaustive else 'a sample'}")


def time_textbook():
    application = Application(Request())
    window = ComparePage(application.window)
    window.show()
    loop, ticks = QEventLoop(), []
    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), window.jobs.busy or loop.quit()))
    for button in (window.run_button, window.textbook_button):  # The first loads the kernels.
        ticks[:], cpu = [time.perf_counter()], time.process_time()
        button.click()
        timer.start()
        loop.exec()
    window.repaint()
    gaps = 1000 * np.diff([*ticks, time.perf_counter()])
    print(f"textbook experiment {gaps.sum() / 1000:.1f} s ({time.process_time() - cpu:.1f} s CPU)", end="; ")
    print(f"gap between frames: 95 % under {np.percentile(gaps, 95):.0f} ms, longest {gaps.max():.0f} ms")
    application.window.hand_over()


if __name__ == "__main__":
    time_audits()
    qt = QApplication([])
    sys.setswitchinterval(SWITCH_SECONDS)
    time_textbook()
