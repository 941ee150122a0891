"""The colours of the product. Widgets read `current()` when they paint.

The status colours follow Okabe and Ito's set, which stays distinct under the common kinds of colour blindness.
"""

from dataclasses import dataclass

from PySide6.QtGui import QColor


def blend(base: QColor, other: QColor, share: float) -> QColor:
    """The opaque colour that lies `share` of the way from `base` to `other`."""
    return QColor.fromRgbF(
        base.redF() + (other.redF() - base.redF()) * share,
        base.greenF() + (other.greenF() - base.greenF()) * share,
        base.blueF() + (other.blueF() - base.blueF()) * share,
    )


@dataclass(frozen=True, eq=False)
class Theme:
    """`background` is the window behind the panels; `surface` is a panel or a canvas."""

    background: QColor
    surface: QColor
    text: QColor
    muted: QColor
    line: QColor
    accent: QColor
    piece: QColor
    piece_text: QColor
    good: QColor
    bad: QColor
    open: QColor
    closed: QColor
    current: QColor
    goal: QColor
    replaced: QColor
    solution: QColor

    @property
    def dark(self) -> bool:
        return self.surface.lightness() < 128

    def tint(self, colour: QColor) -> QColor:
        """A soft, opaque fill of `colour` on which `text` stays readable."""
        return blend(self.surface, colour, 0.24 if self.dark else 0.13)


def _theme(**colours: str) -> Theme:
    return Theme(**{name: QColor(value) for name, value in colours.items()})


LIGHT = _theme(
    background="#eef1f6", surface="#ffffff", text="#1c2433", muted="#5d687b", line="#cfd6e2", accent="#3b5bdb",
    piece="#dde5f5", piece_text="#1c2a4a", good="#087a5b", bad="#c2410c",
    open="#1583cc", closed="#7b8698", current="#e08a00", goal="#009e73", replaced="#c56b9f", solution="#00694d",
)  # fmt: skip
DARK = _theme(
    background="#12161d", surface="#1c222c", text="#e6eaf2", muted="#9aa5b8", line="#394354", accent="#8ba4ff",
    piece="#3a4a68", piece_text="#f2f5fb", good="#4fd1a5", bad="#ff9466",
    open="#56b4e9", closed="#7f8a9d", current="#f5b031", goal="#2fc796", replaced="#dd92bd", solution="#8cf0c8",
)  # fmt: skip
PRINT = _theme(
    background="#ffffff", surface="#ffffff", text="#000000", muted="#444444", line="#999999", accent="#000000",
    piece="#e8e8e8", piece_text="#000000", good="#000000", bad="#000000",
    open="#333333", closed="#888888", current="#000000", goal="#000000", replaced="#777777", solution="#000000",
)  # fmt: skip

_current = LIGHT
_animated = True


def current() -> Theme:
    return _current


def set_current(theme: Theme) -> None:
    global _current
    _current = theme


def animated() -> bool:
    """False when the user has turned animation off: things then jump to where they belong."""
    return _animated


def set_animated(on: bool) -> None:
    global _animated
    _animated = on
