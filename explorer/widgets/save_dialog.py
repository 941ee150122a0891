"""Asking where to save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.state import settings


def save_dialog(parent: QWidget, title: str, proposal: str, formats: dict[str, str]) -> QFileDialog:
    """`formats` maps names to suffixes without the dot.

    `proposal` is a path, or a name in the folder last used. It gets the first suffix.
    """
    filters = {f"{name} (*.{suffix})": suffix for name, suffix in formats.items()}
    first = next(iter(formats.values()))
    dialog = QFileDialog(parent, title, str(settings.last_folder()), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(first)
    dialog.selectFile(f"{proposal}.{first}")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.fileSelected.connect(lambda name: settings.remember_folder(Path(name)))
    return dialog


def ask_where_to_save(
    parent: QWidget, title: str, proposal: str, formats: dict[str, str], save: Callable[[Path], object]
) -> QFileDialog:
    """Open a `save_dialog` and return at once."""
    dialog = save_dialog(parent, title, proposal, formats)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: save(Path(name)))
    dialog.open()
    return dialog
