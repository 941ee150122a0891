"""A chart in the theme's colours, that can be copied and saved."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from explorer.documents.buffers import png_bytes
from explorer.i18n import grouped
from explorer.painters.svg import tidied
from explorer.widgets import theme
from explorer.wording.names import number
from search.files.atomic import write_file

COLOURS = ("open", "current", "goal", "replaced", "bad", "accent", "closed", "text")
SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "x")
MOST_DOTS = 3000

pg.setConfigOptions(antialias=True)


class Series(NamedTuple):
    name: str
    x: Any
    y: Any
    style: str = "marked"
    """One of marked (a line with symbols), line, guide (dashed), dots and bars (horizontal, one to each y)."""
    colour: str = ""
    """A colour of the theme; by default the next in turn."""
    weights: Any = None
    """For dots: how many things each stands for."""


class Plot(NamedTuple):
    x_label: str
    y_label: str
    series: Sequence[Series]
    log: bool = False
    """Of the values, which must then be positive: y, or x for bars."""
    categories: Sequence[str] = ()
    """For bars: the name of each y."""


class _Axis(pg.AxisItem):
    """Plain numbers, and no fractions where all values are whole."""

    whole = False

    def tickValues(self, least: float, most: float, size: float) -> list:
        levels = super().tickValues(least, most, size)
        if self.logMode:
            decades = np.arange(np.ceil(least), most).tolist()
            return [(1.0, decades)] if len(decades) > 1 else levels
        return [(gap, [v for v in values if not self.whole or v == round(v)]) for gap, values in levels[:2]]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        plain = [float(f"{10**value:.3g}") if self.logMode else round(float(value), 9) for value in values]
        return [grouped(round(value)) if abs(value) >= 1000 else number(value) for value in plain]


class Chart(pg.PlotWidget):
    def __init__(self, name: str) -> None:
        super().__init__(axisItems={side: _Axis(side) for side in ("left", "bottom")}, enableMenu=False)
        self.shown = Plot("", "", [])
        self.setAccessibleName(name)
        self.setMinimumSize(260, 130)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.setContentsMargins(2, 6, 14, 2)
        self._legend = self.plotItem.addLegend(offset=(10, 2), verSpacing=-6)
        self._legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._items: list[Any] = []
        self._theme: theme.Theme | None = None
        self.show_plot(self.shown)

    def show_plot(self, plot: Plot) -> None:
        self.shown, self._theme = plot, theme.current()
        for item in self._items:
            self.plotItem.removeItem(item)
        self._legend.clear()
        self._style(plot)
        self._items = [self._item(i, series) for i, series in enumerate(plot.series)]
        for item, series in zip(self._items, plot.series, strict=True):
            self.plotItem.addItem(item)
            if series.name and len(series.x):
                self._legend.addItem(item, escape(series.name))
        self._legend.setVisible(bool(self._legend.items))
        self.plotItem.enableAutoRange()
        self.setAccessibleDescription(", ".join(filter(None, (plot.y_label, plot.x_label))))

    def wipe(self) -> None:
        self.show_plot(Plot("", "", []))

    def _style(self, plot: Plot) -> None:
        colours, bars = theme.current(), bool(plot.categories)
        self.setBackground(colours.surface)
        self.plotItem.showGrid(bool(plot.series), bool(plot.series) and not bars, 0.25)
        self._legend.setLabelTextColor(colours.text)
        self._legend.setBrush(_faded(colours.surface, 120))
        for side, label, values in (("bottom", plot.x_label, "x"), ("left", plot.y_label, "y")):
            axis = self.plotItem.getAxis(side)
            axis.whole = all((np.asarray(getattr(series, values), float) % 1 == 0).all() for series in plot.series)
            axis.enableAutoSIPrefix(False)
            axis.setLogMode(plot.log and (side == "bottom") == bars)
            axis.setPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setStyle(maxTextLevel=1, maxTickLevel=1)
            axis.setZValue(-1000)  # The grid belongs to the axis, and must not cross the legend.
            axis.setLabel(escape(label))
            axis.setVisible(bool(plot.series))
        names = [self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 300) for name in plot.categories]
        self.plotItem.getAxis("left").setTicks([list(enumerate(names))] if bars else None)
        self.plotItem.invertY(bars)

    def _item(self, place: int, series: Series) -> Any:
        colour = getattr(theme.current(), series.colour or COLOURS[place % len(COLOURS)])
        x, y = np.asarray(series.x, float), np.asarray(series.y, float)
        if series.style == "bars":
            return self._bars(x, y, colour)
        if self.shown.log:
            y = np.log10(y)
        if series.style == "dots":
            every = slice(None, None, len(x) // MOST_DOTS + 1)
            size = (5 if len(x) > 40 else 8) + 2.2 * np.log10(series.weights[every])
            symbol: str | None = "t1" if series.colour == "bad" else "o"
            return pg.PlotDataItem(
                x[every], y[every], pen=None, symbol=symbol, symbolSize=size.round(), symbolPen=None,
                symbolBrush=_faded(colour, 190),
            )  # fmt: skip
        dashes = Qt.PenStyle.DashLine if series.style == "guide" else Qt.PenStyle.SolidLine
        width = (1 if series.style == "guide" else 2) * self.devicePixelRatioF()  # These pens count device pixels.
        pen = pg.mkPen(colour, width=width, style=dashes)
        symbol = SYMBOLS[place % len(SYMBOLS)] if series.style == "marked" else None
        return pg.PlotDataItem(x, y, pen=pen, symbol=symbol, symbolSize=8, symbolPen=None, symbolBrush=colour)

    def _bars(self, x: np.ndarray, y: np.ndarray, colour: QColor) -> Any:
        base = 0.0
        if self.shown.log:
            x = np.log10(x)
            base = np.ceil(x.min(initial=1)) - 1
        if not len(x):
            return pg.PlotDataItem([], [])
        return pg.BarGraphItem(x0=base, x1=x, y=y, height=0.6, brush=colour, pen=pg.mkPen(None))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and vars(self).get("_theme") not in (None, theme.current()):
            self.show_plot(self.shown)

    def image(self) -> QImage:
        """At twice the size on screen, for print."""
        image = QImage(self.viewport().size() * 2, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)  # A scaled painter would leave the legend small.
        self._paint_on(image)
        return image

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.image())

    def save(self, path: Path) -> None:
        """As SVG if that is the suffix, or else as PNG."""
        content = self._svg().encode() if path.suffix.lower() == ".svg" else png_bytes(self.image())
        write_file(path, content)

    def _svg(self) -> str:
        data, drawing = QBuffer(), QSvgGenerator()
        drawing.setOutputDevice(data)
        drawing.setSize(self.viewport().size())
        drawing.setViewBox(self.viewport().rect())
        drawing.setResolution(self.logicalDpiX())
        self._paint_on(drawing)
        return tidied(data)

    def _paint_on(self, device: Any) -> None:
        dots = [item.scatter for item in self._items if isinstance(item, pg.PlotDataItem)]
        for item in dots:  # On screen, symbols are cached bitmaps.
            item.setExportMode(True, {"antialias": True})
        with QPainter(device) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            target = QRectF(self.viewport().rect())
            qp.fillRect(target, theme.current().surface)
            self.scene().render(qp, target, target)
        for item in dots:
            item.setExportMode(False)


def _faded(colour: QColor, alpha: int) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), alpha)
