"""What every PDF on A4 shares."""

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter


def a4_writer(buffer: QBuffer, title: str, millimetres: QMarginsF) -> QPdfWriter:
    """It measures in the pixels of a web page."""
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Puzzle Explorer")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(millimetres, QPageLayout.Unit.Millimeter)
    return writer


def paper_font(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
