"""What can be exported, and to which suffixes. It imports nothing heavy, so `--help` can read it."""

from pathlib import Path

from explorer import documents
from search.errors import InputError

# Where a suffix serves two, the first is the default.
SUFFIXES = {
    "report": documents.SUFFIXES,
    "table": (".csv", ".tsv", ".md", ".tex", ".html", ".htm"),
    "tree": (".svg", ".png", ".pdf", ".tikz", ".tex", ".dot", ".gv"),
    "animation": (".gif",),
    "graph": (".graphml",),
    "trace": (".json",),
    "replay": (".html", ".htm"),
}


def content_for(path: Path, wanted: str | None = None) -> str:
    """What a file of this name is to hold."""
    offered = {wanted: SUFFIXES[wanted]} if wanted else SUFFIXES
    for content, suffixes in offered.items():
        if path.suffix.lower() in suffixes:
            return content
    known = dict.fromkeys(suffix for suffixes in offered.values() for suffix in suffixes)
    raise InputError("export-suffix", file=path.name, known=" ".join(known))


def proposed_name(source: Path | None, kind: str, ending: str) -> str:
    """Beside the problem's file, if it has one."""
    return f"{source.with_suffix('') if source else kind}{ending}"
