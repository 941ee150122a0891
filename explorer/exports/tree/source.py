"""The tree as source text that people can edit: TikZ, at the picture's own positions, and Graphviz DOT."""

from __future__ import annotations

import html
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from explorer.documents.latex import PREAMBLE, escape
from explorer.documents.paper import Paper, paper_for
from explorer.exports.tree.picture import TreePicture, scene_notes
from explorer.i18n import tr
from explorer.painters.status import status_colour
from explorer.views.tree.picture.drawing import edge_colour
from search.common.progress import Progress
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.views.tree.picture.scene import Card, Scene

LONGEST_SIDE = 15_000  # points; TeX's largest length is 16,383

_TIKZ_OUTLINES = {
    Status.UNBORN: "dotted, fill=white, text opacity=0.5",
    Status.OPEN: "dashed, semithick",
    Status.CLOSED: "thin",
    Status.CURRENT: "ultra thick",
    Status.REPLACED: "densely dotted, semithick",
    Status.GOAL: "double, semithick",
    Status.DISCARDED: "loosely dashed, text opacity=0.5",
}
_DOT_OUTLINES = {
    Status.UNBORN: 'style="rounded,dotted", fontcolor=gray50',
    Status.OPEN: 'style="rounded,filled,dashed"',
    Status.CLOSED: 'style="rounded,filled"',
    Status.CURRENT: 'style="rounded,filled", penwidth=3',
    Status.REPLACED: 'style="rounded,filled,dotted"',
    Status.GOAL: 'style="rounded,filled", peripheries=2',
    Status.DISCARDED: 'style="rounded,filled,dotted", fontcolor=gray50',
}


class Entry(NamedTuple):
    node: int
    name: str
    parent: str | None
    card: Card


def _name(scene: Scene, node: int) -> str:
    row = scene.figure.row_of(node)
    return f"n{row + 1}" if row >= 0 else f"repeat{node}"


def _style_name(status: int) -> str:
    return "repeat" if status == Status.UNBORN else Status(status).name.lower()


def _entries(scene: Scene, progress: Progress | None) -> Iterator[Entry]:
    layout = scene.layout
    for node, status in enumerate(scene.statuses(np.arange(layout.size)).tolist()):
        if progress:
            progress(node / layout.size)
        parent, card = layout.parent_of(node), scene.card(node, status, scene.on_solution(node, layout.place(node)[1]))
        yield Entry(node, _name(scene, node), None if parent is None else _name(scene, parent), card)


def _redirections(scene: Scene) -> Iterator[tuple[str, str]]:
    for node in np.flatnonzero(scene.statuses(np.arange(scene.born)) == Status.REPLACED).tolist():
        if (new := scene.node_of(scene.trace.replaced_by(scene.figure.row_of(node)))) is not None:
            yield _name(scene, node), _name(scene, new)


def _meeting(scene: Scene) -> list[str]:
    """The two nodes at which a search from both sides met, or nothing."""
    ends = [_name(scene, int(route.nodes[-1])) for route in scene.solution if len(route.nodes)]
    return ends if len(ends) == 2 else []


def _values(card: Card) -> list[str]:
    return [f"{name} {value}" for name, value in card.values] + [f"{tr('limit')} {card.limit[1:]}"] * bool(card.limit)


def tikz(picture: TreePicture, progress: Progress | None = None) -> str:
    """A whole document for pdflatex. Its tikzpicture can be pasted into another, with the colours and styles."""
    scene, theme, drawing = picture.scene, picture.theme, picture.drawing
    # A picture too long for TeX shrinks as a whole.
    scale = min(1.0, LONGEST_SIDE / max(picture.size.width(), picture.size.height()))
    colours = {_style_name(status): status_colour(theme, status) for status in Status}
    colours |= {"repeat": theme.muted, "solution": theme.solution, "edge": edge_colour(theme)}
    lines = [r"\documentclass{article}", PREAMBLE.strip(), r"\usepackage{tikz}"]
    lines += [rf"\definecolor{{{name}}}{{HTML}}{{{c.name()[1:].upper()}}}" for name, c in colours.items()]
    lines += [_tikz_styles(picture), r"\newsavebox{\tree}", r"\begin{document}", r"\begin{lrbox}{\tree}%"]
    lines.append(rf"\begin{{tikzpicture}}[x=1pt, y=-1pt, every node/.style={{scale={scale:.4g}}}]")
    paper = paper_for(scene.trace.problem)
    for entry in _entries(scene, progress):
        lines += _tikz_node(picture, paper, entry, scale)
    lines += [rf"\draw[redirect] ({old}) to[bend left=20] ({new});" for old, new in _redirections(scene)]
    if ends := _meeting(scene):
        lines.append(rf"\draw[path, dashed] ({ends[0]}.south) to[out=-30, in=-150] ({ends[1]}.south);")
    if note := " ".join(scene_notes(scene)):
        place = f"(0, {drawing.area.bottom() * scale:.1f})"
        lines.append(rf"\node[note, below right, text width=400pt] at {place} {{{escape(note)}}};")
    lines += [r"\end{tikzpicture}%", r"\end{lrbox}%", _TIKZ_PAGE, r"\end{document}", ""]
    return "\n".join(lines)


_TIKZ_PAGE = r"""% Cut the page to the picture.
\pdfpagewidth=\dimexpr\wd\tree+20pt\relax \pdfpageheight=\dimexpr\ht\tree+\dp\tree+20pt\relax
\pdfhorigin=10pt \pdfvorigin=10pt
\shipout\box\tree"""


def _tikz_styles(picture: TreePicture) -> str:
    frame = picture.drawing.style.frame
    size = f"minimum width={frame.width():.0f}pt, minimum height={frame.height():.0f}pt"
    styles = {"card": rf"rounded corners=4pt, inner sep=1pt, font=\small, {size}"}
    for status, outline in _TIKZ_OUTLINES.items():
        name = _style_name(status)
        styles[name] = f"card, draw={name}, fill={name}!10, {outline}"
    styles |= {
        "note": r"font=\footnotesize, inner sep=2pt",
        "order": r"fill=black, text=white, rounded corners=4pt, inner sep=2pt, font=\scriptsize\bfseries",
        "branch": "draw=edge",
        "path": "draw=solution, line width=2.5pt",
        "redirect": "draw=replaced, dashed, semithick, ->",
    }
    body = "".join(f"  {name}/.style={{{style}}},\n" for name, style in styles.items())
    return f"\\tikzset{{\n{body}}}\n\\setlength{{\\tabcolsep}}{{2pt}}"


def _tabular(grid: list[list[str]], align: str, rule: str = "") -> str:
    rows = r" \\ ".join(" & ".join(map(escape, row)) for row in grid)
    return rf"\begin{{tabular}}{{{align * len(grid[0])}}}{rows}{rule}\end{{tabular}}"


def _tikz_node(picture: TreePicture, paper: Paper, entry: Entry, scale: float) -> Iterator[str]:
    (node, name, parent, card), scene = entry, picture.scene
    centre = picture.drawing.centre(node) * scale
    text = _tabular(paper.cells(card.state), "c", r" \\ \hline" if paper.has_floor else "")
    if card.values and picture.drawing.style.side:
        text += r"\,{\footnotesize" + _tabular([[value] for value in _values(card)], "l") + "}"
    yield rf"\node[{_style_name(card.status)}] ({name}) at ({centre.x():.1f}, {centre.y():.1f}) {{{text}}};"
    under = " ".join([*(() if picture.drawing.style.side else _values(card)), *[f"+{card.hidden}"] * bool(card.hidden)])
    labels = (
        ("note, above left", "north", card.number),
        ("note, above right", "north", card.move),
        ("note, below left", "south", under),
        ("order", "south east", card.order),
        ("note, above=14pt", "north", "" if parent else scene.caption(node)),
    )
    yield from (rf"\node[{style}] at ({name}.{at}) {{{escape(label)}}};" for style, at, label in labels if label)
    if card.cut:
        yield rf"\draw[thick, -|] ({name}.south) -- ++(0, {6 * scale:.3g});"
    if parent:
        faint = card.status in (Status.UNBORN, Status.REPLACED, Status.DISCARDED)
        style = "path" if card.solution else "branch, dotted" if faint else "branch"
        yield rf"\draw[{style}] ({parent}.south) -- ++(0, {12 * scale:.3g}) -| ({name}.north);"


def dot(picture: TreePicture, progress: Progress | None = None) -> str:
    scene, theme, paper = picture.scene, picture.theme, paper_for(picture.scene.trace.problem)
    bold = f'color="{theme.solution.name()}", penwidth=3'
    lines = [
        "digraph search {",
        "  ordering=out;",
        '  node [shape=box, fontname="sans-serif", fontsize=11, margin=0.04];',
    ]
    lines.append(f'  edge [fontname="sans-serif", fontsize=10, color="{edge_colour(theme).name()}", arrowhead=none];')
    if note := " ".join(scene_notes(scene)):
        lines.append(f"  label=<{_markup(note)}>;")
    for node, name, parent, card in _entries(scene, progress):
        colour = status_colour(theme, card.status)
        look = f'{_DOT_OUTLINES[Status(card.status)]}, color="{colour.name()}", fillcolor="{theme.tint(colour).name()}"'
        lines.append(f"  {name} [{look}, label=<{_dot_label(scene, paper, node, card)}>];")
        if parent:
            lines.append(f"  {parent} -> {name} [label=< {_markup(card.move)}>{', ' + bold if card.solution else ''}];")
    arrow = f'style=dashed, constraint=false, arrowhead=normal, color="{theme.replaced.name()}"'
    lines += [f"  {old} -> {new} [{arrow}];" for old, new in _redirections(scene)]
    if ends := _meeting(scene):
        lines.append(f"  {ends[0]} -> {ends[1]} [style=dashed, constraint=false, {bold}];")
    return "\n".join([*lines, "}", ""])


def _markup(text: str) -> str:
    """Graphviz reads \\N and the like even in HTML labels."""
    return html.escape(text, quote=False).replace("\\", "\\\\")


def _dot_label(scene: Scene, paper: Paper, node: int, card: Card) -> str:
    grid = paper.cells(card.state)
    head = [scene.caption(node), card.number + (f" ({card.order})" if card.order else "")]
    foot = ["  ".join(_values(card)), f"+{card.hidden}" if card.hidden else ""]

    def across(texts: list[str]) -> str:
        return "".join(f'<tr><td colspan="{len(grid[0])}">{_markup(text)}</td></tr>' for text in texts if text)

    cells = ("".join(f"<td><b>{_markup(cell)}</b></td>" if cell else "<td> </td>" for cell in row) for row in grid)
    rows = "".join(f"<tr>{row}</tr>" for row in cells)
    return f'<table border="0" cellspacing="0" cellpadding="1">{across(head)}{rows}{across(foot)}</table>'
