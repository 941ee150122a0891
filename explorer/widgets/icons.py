"""Line icons from resources/icons, in the colours of the theme."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QToolButton

from explorer.locations import resource
from explorer.widgets import theme

SIZES = (16, 20, 32, 40, 64)


def icon(name: str, role: str = "text") -> QIcon:
    """The icon in the theme's colour called `role`."""
    colours = theme.current()
    return _icon(name, getattr(colours, role).name(), colours.line.name())


def set_icon(target: QAction | QAbstractButton, name: str, role: str = "text") -> None:
    """Give an action or a button an icon that follows the theme."""
    target.setProperty("themedIcon", f"{name} {role}")
    target.setIcon(icon(name, role))


def icon_button(name: str, text: str, role: str = "text") -> QToolButton:
    """A button that shows only its icon; `text` is for its tooltip and for screen readers."""
    button = QToolButton()
    button.setText(text)
    button.setToolTip(text)
    set_icon(button, name, role)
    return button


def recolour_icons(root: QObject) -> None:
    targets: list[QAction | QAbstractButton] = [*root.findChildren(QAction), *root.findChildren(QAbstractButton)]
    for target in targets:
        if name_and_role := target.property("themedIcon"):
            target.setIcon(icon(*name_and_role.split()))


def application_icon() -> QIcon:
    return QIcon(str(resource("icons", "puzzle-explorer.svg")))


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    svg = resource("icons", f"{name}.svg").read_bytes()
    result = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(svg.replace(b"currentColor", ink.encode()))
        for size in SIZES:
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as qp:
                renderer.render(qp)
            result.addPixmap(pixmap, mode)
    return result
