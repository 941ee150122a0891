"""How a file was read, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from explorer.catalog import all_views
from explorer.i18n import tr
from explorer.wording.names import kind_name

if TYPE_CHECKING:
    from search.files.source import Note


def format_name(name: str) -> str:
    names = {"json": tr("Problem file"), "board": tr("Board"), "edges": tr("List of edges")}
    names |= {"matrix": tr("Distance matrix"), "graphml": "GraphML", "aispace": "AIspace"}
    names |= {"successors": tr("Lists of successors"), "table": tr("Table")}
    names |= {"maze": tr("Maze"), "bits": tr("Grid of 0 and 1"), "movingai": tr("Moving AI map")}
    return names.get(name, name.upper())


def summary_text(summary: Sequence[Note]) -> str:
    """Such as "20 nodes · 23 edges · undirected"."""
    return " · ".join(map(note_text, summary))


def outline_word(word: Note | str) -> str:
    """The heading of one of an outline's columns."""
    return word if isinstance(word, str) else note_text(word)


def note_text(note: Note) -> str:
    templates = {
        "size": "{rows}×{columns}",
        "start": tr("Start"),
        "goal": tr("Goal"),
        "cells": tr("Cells"),
        "encoding": tr("The text is read as {name}."),
        "lines-skipped": tr("Lines skipped as titles or totals: {lines}."),
        "number-read-as": tr("“{text}” is read as {value}."),
        "columns-unused": tr("These are not used: {names}."),
        "fields-unused": tr("These fields are kept but not used: {names}."),
        "lines-commented": tr("Lines skipped as comments: {lines}."),
        "lines-ends": tr("Lines that name the start and goal: {lines}."),
        "matrix-no-edge": tr("{value} is read as no edge."),
        "matrix-zeros": tr("A zero is read as no edge."),
        "matrix-zeros-kept": tr("A zero is read as an edge that costs nothing, since other cells mark no edge."),
        "matrix-triangle": tr("Half of the matrix is filled, so edges run both ways."),
    }
    for view in all_views():
        templates |= view.reading_texts(note.facts.get("n", 0))
    return templates[note.code].format(**note.facts)


def question_name(question: str) -> str:
    return {
        "kind": tr("Read as"),
        "edges": tr("Edges"),
        "cost": tr("Costs from"),
        "default_cost": tr("Missing costs"),
        "decimal": tr("Decimal mark"),
        "encoding": tr("Encoding"),
        "h_table": tr("File of h values"),
        "h_of": tr("h belongs to"),
        "pair": tr("The line is"),
        "zeros": tr("A zero is"),
        "walls": tr("A wall is"),
        "sheet": tr("Sheet"),
    }[question]


def answer_name(question: str, answer: str) -> str:
    """Answers that come from the file, such as the name of a column, are shown as they are."""
    if question == "kind":
        return kind_name(answer)
    names = {
        "cost": {"none": tr("Nowhere: every edge costs 1"), "alternate": tr("Every second number")},
        "edges": {"directed": tr("One way"), "undirected": tr("Both ways")},
        "decimal": {"point": tr("Point: 1,234.5"), "comma": tr("Comma: 1.234,5")},
        "encoding": {"utf-8": "UTF-8", "cp1251": tr("Cyrillic (Windows-1251)"), "cp1252": tr("Western (Windows-1252)")},
        "h_of": {"from": tr("Where the edge begins"), "to": tr("Where the edge ends")},
        "pair": {"edge": tr("An edge"), "ends": tr("The start and goal"), "counts": tr("Counts of nodes and edges")},
        "zeros": {"no-edge": tr("No edge"), "free": tr("An edge that costs nothing")},
    }
    return names.get(question, {}).get(answer, answer)
