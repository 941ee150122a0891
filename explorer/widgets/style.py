"""Dresses Qt's standard widgets in a theme, so that they match the painted ones on every platform."""

from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from explorer.locations import resource
from explorer.widgets import theme
from explorer.widgets.icons import recolour_icons
from explorer.widgets.theme import Theme, blend


def apply_theme(colours: Theme) -> None:
    """Make `colours` the current theme of the whole application, open windows included."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = _style_sheet(colours)
    theme.set_current(colours)
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette(colours))
    app.setStyleSheet(sheet)
    for window in app.topLevelWidgets():
        recolour_icons(window)
        window.update()


def _faint(colours: Theme) -> QColor:
    return blend(colours.surface, colours.muted, 0.55)


def _palette(colours: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colours.surface, colours.background)
    for colour, roles in (
        (colours.surface, (role.Base, role.Button, role.ToolTipBase)),
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.line, (role.Mid, role.Dark)),
        (colours.accent, (role.Link, role.LinkVisited, role.Accent)),
        (blend(colours.surface, colours.accent, 0.25), (role.Highlight,)),
        (blend(colours.surface, colours.background, 0.5), (role.AlternateBase,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, _faint(colours))
    return palette


def _style_sheet(colours: Theme) -> str:
    shades = vars(colours) | {
        "faint": _faint(colours),
        "hover": blend(colours.surface, colours.muted, 0.14),
        "hairline": blend(colours.surface, colours.line, 0.7),
        "accent_hover": blend(colours.accent, colours.text, 0.2),
        "accent_tint": colours.tint(colours.accent),
        "good_tint": colours.tint(colours.good),
        "bad_tint": colours.tint(colours.bad),
    }
    names = {name: colour.name() for name, colour in shades.items()}
    template = Template(resource("style", "widgets.qss").read_text(encoding="utf-8"))
    return template.substitute(names, images=resource("style").as_posix())
