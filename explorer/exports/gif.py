"""The solution as an animated GIF, drawn by the painter that playback uses."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.i18n import tr
from explorer.painters import painter_for
from explorer.painters.base import StatePainter, draw_label
from explorer.widgets.theme import LIGHT, Theme
from search.common.progress import Progress
from search.errors import InputError
from search.history.trace import Trace
from search.problems.problem import State

MAX_MOVES = 1000
MAX_FRAMES = 700  # Pillow holds them all in memory, so a long solution gets fewer frames a move
FRAME_MS, REST_MS, END_MS = 40, 200, 1500
SIDE, MARGIN, CAPTION = 300, 14, 34


def write_gif(
    trace: Trace,
    path: Path | str,
    progress: Progress | None = None,
    positions: Mapping[str, tuple[float, float]] | None = None,
    theme: Theme = LIGHT,
) -> None:
    if trace.solution is None:
        raise InputError("nothing-to-animate")
    moves = len(trace.solution.rows) - 1
    if moves > MAX_MOVES:
        raise InputError("too-long-to-animate", moves=moves, limit=MAX_MOVES)
    painter, states = painter_for(trace.problem, positions), trace.solution.states
    per_move = max(1, min(round(painter.move_seconds * 1000 / FRAME_MS), MAX_FRAMES // max(1, moves)))
    count = moves * per_move + 1
    durations = [FRAME_MS if index % per_move else REST_MS for index in range(count)]
    durations[0] = durations[-1] = END_MS
    palette = _palette([_frame(painter, states, moves * share, theme) for share in (0, 0.37, 0.71, 1)])

    def frames() -> Iterator[Image.Image]:
        for index in range(count):
            if progress:
                progress(index / count)
            yield _frame(painter, states, index / per_move, theme).quantize(palette=palette, dither=Image.Dither.NONE)

    rest = frames()
    next(rest).save(path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)


def _frame(painter: StatePainter, states: Sequence[State], position: float, theme: Theme) -> Image.Image:
    scene = QRectF(MARGIN, MARGIN, round(SIDE * max(0.8, painter.scene_aspect())), SIDE)
    image = QImage(int(scene.right()) + MARGIN, int(scene.bottom()) + CAPTION, QImage.Format.Format_RGBX8888)
    image.fill(theme.surface)
    move = ceil(position)
    caption = tr("Move {number} of {total}", number=move, total=len(states) - 1) if move else tr("Start")
    with QPainter(image) as qp:
        painter.paint_path(qp, scene, states, position, theme)
        draw_label(qp, QRectF(0, scene.bottom(), image.width(), CAPTION), caption, theme.muted, 15)
    return Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "RGBX")


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for all frames, or flat colours would flicker."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, height * index))
    palette = sheet.quantize(255)
    # Pillow matches colours coarsely, and would pick a near miss for the paper.
    colours = np.array(palette.getpalette()).reshape(-1, 3)
    paper = samples[0].getpixel((0, 0))
    colours[abs(colours - paper).max(axis=1) <= 6] = paper
    palette.putpalette(colours.ravel().tolist())
    return palette
