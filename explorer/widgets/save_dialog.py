"""Asking where to save, without a nested event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_where_to_save(
    parent: QWidget, title: str, proposal: str, formats: dict[str, str], save: Callable[[Path], object]
) -> QFileDialog:
    """`formats` maps names to suffixes without the dot. `proposal` is a name or a path, and gets the first suffix."""
    filters = {f"{name} (*.{suffix})": suffix for name, suffix in formats.items()}
    first = next(iter(formats.values()))
    dialog = QFileDialog(parent, title, "", ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setDefaultSuffix(first)
    dialog.selectFile(f"{proposal}.{first}")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.fileSelected.connect(lambda name: save(Path(name)))
    dialog.open()
    return dialog
