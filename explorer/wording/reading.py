"""How a file was read, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from explorer.i18n import tr, trn

if TYPE_CHECKING:
    from search.files.source import Note


def format_name(name: str) -> str:
    names = {"json": tr("Problem file"), "board": tr("Board"), "edges": tr("List of edges")}
    names |= {"matrix": tr("Distance matrix"), "graphml": "GraphML", "aispace": "AIspace"}
    return names.get(name, name.upper())


def contents_text(problem: Any) -> str:
    """Such as "20 nodes · 23 edges · undirected"."""
    if problem.kind == "graph":
        nodes, edges = (
            trn("{n} node", "{n} nodes", len(problem.nodes)),
            trn("{n} edge", "{n} edges", len(problem.edges)),
        )
        return " · ".join((nodes, edges, tr("directed") if problem.directed else tr("undirected")))
    if problem.kind == "tour":
        return trn("{n} city", "{n} cities", len(problem.cities))
    if problem.kind == "tiles":
        return f"{problem.rows}×{problem.columns}"
    return trn("{n} block", "{n} blocks", sum(map(len, problem.start)))


def note_text(note: Note) -> str:
    templates = {
        "ordered-goal": tr("No goal is given, so the ordered board is the goal."),
        "encoding": tr("The text is read as {name}."),
        "columns": tr("Edges run from the column “{tail}” to the column “{head}”."),
        "lines-skipped": tr("Lines skipped as titles or totals: {lines}."),
        "names-from": tr("Nodes are named by their “{attribute}”."),
        "names-repeat": tr("Nodes are named by their ids, since their “{attribute}” repeats."),
        "costs-from": tr("Costs are taken from “{name}”."),
        "costs-from-column": tr("Costs are taken from column {name}."),
        "no-costs": tr("No costs are read, so every edge costs 1."),
        "costs-filled": tr("Edges without a cost ({count}) are given {value}."),
        "number-read-as": tr("“{text}” is read as {value}."),
        "direction-assumed": tr("The table gives no direction, so edges run both ways."),
        "direction-doubtful": tr("Edges are taken to run both ways, though some are also listed in reverse."),
        "matrix-zeros": tr("A zero is read as no edge."),
        "matrix-zeros-kept": tr("A zero is read as an edge that costs nothing, since other cells mark no edge."),
        "matrix-triangle": tr("Half of the matrix is filled, so edges run both ways."),
        "blocks-anywhere": tr("The goal lets these blocks rest on anything: {names}."),
        "tsplib-distances": tr("Distances follow TSPLIB's rule {name}."),
    }
    return templates[note.code].format(**note.facts)


def question_name(question: str) -> str:
    return {
        "kind": tr("Read as"),
        "edges": tr("Edges"),
        "cost": tr("Costs from"),
        "default_cost": tr("Missing costs"),
        "decimal": tr("Decimal mark"),
        "encoding": tr("Encoding"),
    }[question]


def answer_name(question: str, answer: str) -> str:
    if question == "cost":
        return tr("Nowhere: every edge costs 1") if answer == "none" else answer
    return {
        "tiles": tr("Board"),
        "graph": tr("Graph"),
        "tour": tr("Tour"),
        "directed": tr("One way"),
        "undirected": tr("Both ways"),
        "point": tr("Point: 1,234.5"),
        "comma": tr("Comma: 1.234,5"),
        "utf-8": "UTF-8",
        "cp1251": tr("Cyrillic (Windows-1251)"),
        "cp1252": tr("Western (Windows-1252)"),
    }.get(answer, answer)
