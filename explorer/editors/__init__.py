"""One editor per problem kind. An editor shows a Document and changes it only through undoable edits."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from explorer.kinds import kinds

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from explorer.state.current_run import Run
    from explorer.state.document import Document


def editor_for(kind: str, document: Document, run: Run) -> QWidget:
    """The editor of problems of `kind`. It rests while the document holds another kind."""
    return resolve_name(f"explorer.kinds.{kinds()[kind].editor}")(document, run)
