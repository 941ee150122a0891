"""Telling a file's format from its contents, and handing it to that format's reader.

A new format is a module with `read(source)`, and a line in `_FORMATS`. Text that names no format goes to `tables`.
"""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from search.errors import InputError
from search.files import mazes
from search.files.graphs.estimates import with_h_table
from search.files.limits import check_size
from search.files.memory import collector_paused
from search.files.native import ProblemFile
from search.files.source import Source
from search.files.text import fill, with_plain_lines


class _Format(NamedTuple):
    reader: str  # Imported on first use: some bring in networkx or Lark.
    suffixes: str
    opening: str


_COMMENTS = r"(?:\s|//.*+|#.*+|/\*(?>[\s\S]*?\*/))*+"
_FORMATS = {
    "json": _Format("native", ".json", _COMMENTS + r"\{\s*+(?:[\"'“}]|\w+\s*:|$)"),
    "xml": _Format("graphs.markup", ".graphml .xml", r"\s*<(?:\?xml|!--|!DOCTYPE|graphml|SEARCH|gexf|mx|svg|html)"),
    "dot": _Format(
        "graphs.dot",
        ".dot .gv",
        _COMMENTS + r"(?i:(?:strict\s+)?(?:di)?graph)\b\s*+(?:\w++|\"[^\"]*+\")?" + _COMMENTS + r"\{",
    ),
    "gml": _Format("graphs.gml", ".gml", r"(?:\s|#.*+|(?:Creator|Version)\s.*+)*+graph\s*\["),
    "pddl": _Format("pddl", ".pddl", r"(?:\s|;.*+)*+\(\s*(?i:define)\b"),
    "tsplib": _Format("tsplib", ".tsp .atsp", r"(?:\s*+[A-Z_]++ *:.*+)*?\s*(?:DIMENSION|EDGE_WEIGHT_TYPE) *:"),
    "movingai": _Format("mazes", ".map", mazes.MAP_OPENING),
    "maze": _Format("mazes", ".lay .maze", r"(?!)"),  # No opening tells it: see `_format_of`.
    "table": _Format("tables", ".txt .csv .tsv .xlsx .xls .ods .py", r"\s*[\[{(][][{(\s]*\d"),
}
SUFFIXES = {suffix: name for name, each in _FORMATS.items() for suffix in each.suffixes.split()}

# These would pass for broken lists of edges, so they are refused by name.
_NOT_READ = {
    "DIMACS": r"(?:\s|c\b.*+)*+p +(?:sp|edge|col|max|min) +\d+ +\d+",
    "Prolog": r"(?:\s|%.*+|:-.*+|/\*(?>[\s\S]*?\*/))*+[a-z]\w*+\(.*\) *\.\s",
    "Pajek": r"(?i:(?:\s|%.*+|\*network.*+)*+\*vertices\b)",
    "Moving AI scenario": r"version [\d.]+\s+\d+\s+\S+\.map\s",
    "Matrix Market": r"%%MatrixMarket",
    "Mermaid": r"\s*+(?:graph|flowchart) +(?:TD|TB|BT|LR|RL)\b(?!\s*\{)",
    "PlantUML": r"\s*+@startuml",
    "TGF": r"(?:\d+(?: .*+)?\n)++# *\n\d+ \d",
    "LaTeX": r"(?:\s|%.*+)*+\\(?:documentclass|begin\{tikzpicture)",
    "BWP": r"\s*+\d+ \d+ \d+\s*+>>>",
    "node-link JSON": r"\s*+\{(?![\s\S]*\"kind\")(?=[\s\S]*\"nodes\")[\s\S]*?\"(?:links|edges)\"\s*:\s*\[\s*\{",
}
_FENCED = re.compile(r"\s*+```\w*+[ \t]*+(\n.*)", re.DOTALL)
_NAMES_A_KIND = re.compile(r"\b(?:kind|format)[\"'”]?\s*:", re.IGNORECASE)
_HOLDS_A_LIST = re.compile(r":\s*[\[{(]")


def read_path(source: Source, path: str | os.PathLike[str]) -> ProblemFile:
    """Fill `source` from the file, and read it."""
    fill(source, path)
    return read_text(source, Path(path).suffix)


def read_text(source: Source, suffix: str = "") -> ProblemFile:
    check_size(len(source.text))
    source.text = with_plain_lines(source.text)
    if fenced := _FENCED.match(source.text):  # Copied from Markdown.
        source.text = fenced[1].rstrip().removesuffix("```")
    if not source.text or source.text.isspace():
        raise InputError("file-empty")
    source.format = _format_of(source.text, suffix, source.choices.kind)
    try:
        with collector_paused():
            file = import_module(f"search.files.{_FORMATS[source.format].reader}").read(source)
        return with_h_table(source, file)
    except InputError as error:
        raise source.explained(error) from error.__cause__


def _format_of(text: str, suffix: str, kind: str | None) -> str:
    """The contents decide. The suffix only says whose error to give for a broken opening."""
    opening = text[:100_000] + "\n"
    for name, pattern in _NOT_READ.items():
        if re.match(pattern, opening):
            raise InputError("file-other-format", name=name)
    found = next((name for name, each in _FORMATS.items() if re.match(each.opening, opening)), None)
    if found == "json" and _HOLDS_A_LIST.search(opening) and not _NAMES_A_KIND.search(text):
        return "table"  # A dictionary of successors, as a program has it.
    if found is None and kind in (None, "grid") and mazes.is_maze(opening):
        return "maze"
    return found or SUFFIXES.get(suffix.lower(), "table")
