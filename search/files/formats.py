"""Telling a file's format from its contents, and handing it to that format's reader."""

import os
import re
from functools import partial
from importlib import import_module
from pathlib import Path

from search.errors import InputError
from search.files import native
from search.files.limits import MAX_BYTES, check_size
from search.files.memory import collector_paused
from search.files.native import ProblemFile
from search.files.source import ENCODINGS, Source

# Imported on first use: some bring in networkx or Lark.
_READERS = {
    "xml": "search.files.graphs.markup",
    "gml": "search.files.graphs.gml",
    "dot": "search.files.graphs.dot",
    "pddl": "search.files.pddl",
    "tsplib": "search.files.tsplib",
    "table": "search.files.tables",
}
SUFFIXES = {
    ".json": "json",
    **dict.fromkeys((".txt", ".csv", ".tsv"), "table"),
    **dict.fromkeys((".graphml", ".xml"), "xml"),
    ".gml": "gml",
    **dict.fromkeys((".dot", ".gv"), "dot"),
    ".pddl": "pddl",
    **dict.fromkeys((".tsp", ".atsp"), "tsplib"),
}
_COMMENTS = r"(?:\s|//.*+|#.*+|/\*(?>[\s\S]*?\*/))*+"
_OPENINGS = {
    "json": _COMMENTS + r"\{\s*+(?:[\"'“}]|\w+\s*:|$)",
    "xml": r"\s*<(?:\?xml|!--|!DOCTYPE|graphml|SEARCH)",
    "dot": _COMMENTS + r"(?i:(?:strict\s+)?(?:di)?graph)\b\s*+(?:\w++|\"[^\"]*+\")?" + _COMMENTS + r"\{",
    "gml": r"(?:\s|#.*+|(?:Creator|Version)\s.*+)*+graph\s*\[",
    "pddl": r"(?:\s|;.*+)*+\(\s*(?i:define)\b",
    "tsplib": r"(?:\s*+[A-Z_]++ *:.*+)*?\s*(?:DIMENSION|EDGE_WEIGHT_TYPE) *:",
    "table": r"\s*[\[{(][][{(\s]*\d",
}
_FENCED = re.compile(r"\s*+```\w*+[ \t]*+(\n.*)", re.DOTALL)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_path(source: Source, path: str | os.PathLike[str]) -> ProblemFile:
    """Fill `source` from the file, and read it."""
    try:
        check_size(os.path.getsize(path))
        with open(path, "rb") as stream:
            source.data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError("file-missing") from error
    except OSError as error:
        raise InputError("file-unreadable", detail=error.strerror or "") from error
    check_size(len(source.data))
    if source.data.startswith(_WORKBOOKS):
        raise InputError("file-workbook")
    source.text = _decoded(source, source.data)
    return read_text(source, Path(path).suffix)


def read_text(source: Source, suffix: str = "") -> ProblemFile:
    """The contents decide the format. The suffix only says whose error to give for a broken opening."""
    check_size(len(source.text))
    source.text = source.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _FENCED.match(source.text):  # Copied from Markdown.
        source.text = fenced[1].rstrip().removesuffix("```")
    if not source.text or source.text.isspace():
        raise InputError("file-empty")
    opening = source.text[:100_000]
    by_suffix = SUFFIXES.get(suffix.lower(), "table")
    source.format = next((name for name, pattern in _OPENINGS.items() if re.match(pattern, opening)), by_suffix)
    with collector_paused():
        if source.format == "json":
            return native.loads(source.text)
        return import_module(_READERS[source.format]).read(source)


def _decoded(source: Source, data: bytes) -> str:
    import chardet

    known = ("ascii", "utf-8-sig", "utf-16", *ENCODINGS)
    detect = partial(chardet.detect, include_encodings=known, max_bytes=MAX_BYTES, compat_names=False)
    encoding = source.choices.encoding or detect(data)["encoding"]
    if encoding is None:
        raise InputError("file-binary")
    if source.choices.encoding or encoding.startswith("cp"):  # Only the code pages can be mistaken for each other.
        source.choose("encoding", ENCODINGS, encoding)
        source.note("encoding", name=encoding.replace("cp", "Windows-"))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError("file-encoding", line=data.count(b"\n", 0, error.start) + 1) from error
