"""Opening, dropping and pasting problems. The readers and the preview are imported on first use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from explorer.i18n import tr

if TYPE_CHECKING:
    from explorer.state.host import Host


def open_path(host: Host, path: str | Path) -> None:
    from explorer.imports.opening import begin

    begin(host, path=Path(path))


def open_text(host: Host, text: str) -> None:
    from explorer.imports.opening import begin

    begin(host, text=text)


def file_filter() -> str:
    """For the Open dialog."""
    from search.files.formats import SUFFIXES

    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    return f"{tr('Problems, boards and graphs')} ({patterns});;{tr('All files')} (*)"
