"""One editor per problem kind. An editor shows a Document and changes it only through undoable edits."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from explorer.state.document import Document
    from explorer.state.run import Run

# Named, not imported, so that the window opens with only the editor that it shows.
_EDITORS = {
    "tiles": ("tiles", "TilesEditor"),
    "blocks": ("blocks", "BlocksEditor"),
    "table": ("blocks", "TableEditor"),
    "graph": ("graph", "GraphEditor"),
    "tour": ("tour", "TourEditor"),
}


def editor_for(kind: str, document: Document, run: Run) -> QWidget:
    """The editor of problems of `kind`. It rests while the document holds another kind."""
    module, name = _EDITORS[kind]
    return getattr(import_module(f"{__name__}.{module}.editor"), name)(document, run)
