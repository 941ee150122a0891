"""A node's facts as a page of Qt's rich text. Node numbers are links, and all text is escaped."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from explorer.catalog import view_of
from explorer.i18n import grouped, tr, trn
from explorer.views.thumbnails import small_picture
from explorer.widgets import theme
from explorer.wording import steps
from explorer.wording.names import heuristic_name
from search.history.moves import move_to, step_move
from search.history.trace import Status

if TYPE_CHECKING:
    from explorer.painters.base import StatePainter
    from explorer.views.inspector.facts import NodeFacts
    from search.history.explain import Step

CHILDREN_SHOWN = 40
DOT = " &nbsp;·&nbsp; "
NARROW, WIDE = 15, 22  # widths of the page, in heights of a line


class Page:
    """`html` refers to `images` by name. `line` is the height of a line of text, which sizes the pictures."""

    def __init__(self, facts: NodeFacts, painter: StatePainter, room: QSize, line: int, sharpness: float) -> None:
        self.images: dict[str, QImage] = {}
        self._facts, self._trace, self._painter = facts, facts.trace, painter
        self._width, self._height, self._line, self._sharpness = room.width(), room.height(), line, sharpness
        self._view, self._colours = view_of(facts.trace.problem.kind), theme.current()
        self.html = self._arranged(self._history() + self._children() + self._path())

    def _arranged(self, story: str) -> str:
        """The wider the page, the more stands beside the picture, so that the reason needs no scrolling."""
        picture, values, h = self._picture(), self._values(), self._h_lines()
        if self._width >= WIDE * self._line:
            text = "<br>".join(map(DOT.join, (values, h) if len(h) > 1 else (values + h,))) + story
            return text if self._trace.problem.has_named_states else _beside(picture, text)  # The heading names a node.
        if self._width < NARROW * self._line and h:
            return values[0] + _beside(picture, "<br>".join([*values[1:], h[0]])) + "<br>".join(h[1:]) + story
        return _beside(picture, "<br>".join(values + h)) + story

    def _picture(self) -> str:
        facts, painter = self._facts, self._painter
        height = (1.6 if painter.is_lettering else 5.4) * self._line
        width = (0.25 if self._width >= WIDE * self._line else 0.42) * max(self._width, 8 * self._line)
        room = QSizeF(width, min(height, max(self._height, 2 * self._line)))
        size = painter.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return self._image(size, partial(painter.paint_terms, terms=facts.terms), self._trace.state(facts.row))

    def _values(self) -> list[str]:
        trace, row = self._trace, self._facts.row
        lines = [f"<b>{escape(steps.f_text(trace, row))}</b>"] if trace.method.uses_f else []
        if (value := trace.backed_up_values(self._facts.cursor).get(row)) is not None:
            lines.append(f"<b>{_coloured(f'F = {steps.brief_number(value)}', self._colours.accent)}</b>")
        lines.append(
            escape(f"g = {steps.value_text(trace, 'g', row, steps.brief_number)}, {tr('depth')} {trace.depth[row]}")
        )
        if not self._painter.shows_whole_state:
            lines.append(escape(trace.problem.text(trace.state(row))))
        return lines

    def _h_lines(self) -> list[str]:
        """Its sum, and then what each addend counts."""
        trace, row = self._trace, self._facts.row
        if not trace.method.heuristic:
            return []
        addends, kinds = steps.term_lines(trace.problem, self._facts.terms)
        value = steps.value_text(trace, "h", row, steps.brief_number)
        # Under h = 0, a bare "Misplaced" would read as a verdict on the node.
        named = [heuristic_name(trace.method.heuristic)] if trace.h(row) else []
        total = escape(f"h = {addends} = {value}" if "+" in addends else f"h = {value}")
        return [total, *(_coloured(text, self._colours.muted) for text in kinds or named)]

    def _history(self) -> str:
        facts, trace, step = self._facts, self._trace, self._facts.step
        bound = steps.iteration_text(trace, step.number if step else facts.cursor)
        parts = [_paragraph(_coloured(bound, self._colours.accent))] if bound else []
        if step is not None:
            lead = tr("Taken at step {step}.", step=grouped(step.number))
            parts.append(_paragraph(f"<b>{escape(lead)}</b> {escape(steps.reason_text(trace, step))}"))
        elif facts.status not in (Status.REPLACED, Status.DISCARDED):
            parts.append(_paragraph(escape(self._waiting_text())))
        if step is not None and facts.show_children:
            parts += (_paragraph(_coloured(text, self._colours.accent)) for text in steps.aftermath(trace, step.number))
        if facts.status == Status.DISCARDED:
            parts.append(_paragraph(escape(steps.discarded_text(trace, facts.row))))
        if facts.replaced_by is not None:
            when = grouped(trace.created(facts.replaced_by))
            text = escape(tr("At step {step}, {node} replaced it.", step=when, node="{node}"))
            parts.append(_paragraph(text.replace("{node}", self._link(facts.replaced_by))))
        return "".join(parts)

    def _waiting_text(self) -> str:
        facts, trace = self._facts, self._trace
        if facts.status == Status.GOAL and facts.row not in trace.ends:
            return tr("It is a goal.")
        if facts.status == Status.GOAL:
            return tr("The solution ends here.") if trace.method.direction != "both" else tr("The sides meet here.")
        if trace.parent[facts.row] < 0:
            return tr("The search begins here. It waits on OPEN.")
        since = trace.last_taken(int(trace.parent[facts.row]), facts.cursor) or 0
        return tr("It has waited on OPEN since step {step}.", step=grouped(since))

    def _children(self) -> str:
        step = self._facts.step
        if step is None or not self._facts.show_children:
            return ""
        parts = [_paragraph(escape(steps.skipped_text(step)))] if step.skipped else []
        parts.append(_paragraph(escape(steps.action_text(self._trace, step))))
        if step.children:
            rows = "".join(self._child(step, index) for index in range(len(step.children))[:CHILDREN_SHOWN])
            parts.append(f"<table cellspacing='0' cellpadding='2'>{rows}</table>")
        if (more := len(step.children) - CHILDREN_SHOWN) > 0:
            parts.append(_paragraph(escape(trn("… and {n} more", "… and {n} more", more))))
        return "".join(parts)

    def _child(self, step: Step, index: int) -> str:
        trace, colours, child = self._trace, self._colours, step.children[index]
        size = small_picture(self._painter, self._line, 0.3 * self._width)
        colour = {"new": colours.open, "dropped": colours.muted}.get(child.fate, colours.replaced)
        title = f"<b>{_coloured(steps.fate_name(child.fate), colour)}</b>"
        named = self._view.move_text(step_move(trace, step, index)) if self._painter.move_names else ""
        sentences = [named, steps.fate_text(trace, step, child)]
        if child.row is not None:
            values = escape(steps.values_text(trace, child.row)).replace(" = ", "&nbsp;=&nbsp;")
            title = f"{self._link(child.row, named=False)} {title} &nbsp;{values}"
            if (other := self._facts.meetings.get(child.row)) is not None:
                sentences.append(steps.meeting_text(other, round(trace.g(child.row) + trace.g(other), 9)))
        text = "<br>".join([title, *map(escape, filter(None, sentences))])
        picture = self._image(size, self._painter.paint, child.state, faint=child.row is None)
        return f"<tr><td valign='middle'>{picture}</td><td valign='middle' style='padding-left: 4px'>{text}</td></tr>"

    def _path(self) -> str:
        trace, rows = self._trace, self._facts.path
        if len(rows) < 2:
            return ""
        links = ["…"] * bool(trace.parent[rows[0]] >= 0) + [self._link(row) for row in rows]
        text = _paragraph(f"<b>{escape(tr('Path'))}</b> &nbsp;{' → '.join(links)}")
        if not self._view.names_moves or trace.is_backward(rows[0]):
            return text
        moves = [self._view.move_label(move_to(trace, row)) for row in rows[1:]]
        return text + _paragraph(_coloured(", ".join(moves), self._colours.muted)) * all(moves)

    def _link(self, row: int, named: bool = True) -> str:
        name = escape(steps.node_name(self._trace, row) if named else f"#{row + 1}").replace(" ", "&nbsp;", 1)
        return f"<a href='node:{row}' style='text-decoration: none; color: {self._colours.accent.name()}'>{name}</a>"

    def _image(self, size: QSizeF, draw: Callable[..., None], state: object, faint: bool = False) -> str:
        whole = size.toSize()
        image = QImage(whole * self._sharpness, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(self._sharpness)
        image.fill(0)
        with QPainter(image) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            qp.setOpacity(0.5 if faint else 1)
            draw(qp, QRectF(0, 0, whole.width(), whole.height()), state, self._colours)
        name = f"picture:{len(self.images)}"
        self.images[name] = image
        return f"<img src='{name}' width='{whole.width()}' height='{whole.height()}'>"


def _beside(picture: str, html: str) -> str:
    return f"<table><tr><td>{picture}</td><td style='padding-left: 7px'>{html}</td></tr></table>"


def _paragraph(html: str) -> str:
    return f"<p style='margin: 4px 0 0 0'>{html}</p>"


def _coloured(text: str, colour: QColor) -> str:
    return f"<span style='color: {colour.name()}'>{escape(text)}</span>"
