"""The robot's gripper: where it is at each moment of a move, and how it looks."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.painters.base import ease, lerp

if TYPE_CHECKING:
    from explorer.widgets.theme import Theme

Place = tuple[float, float]  # across from the middle, in columns; level, 0 on the floor
HEADROOM = 1.25  # levels above the highest block, for the rail and the parked hand
REACH = 0.2  # columns by which the open fingers stand out beyond the outer ones


class Pose(NamedTuple):
    hand: Place  # of the block that the hand would hold
    grip: float  # 0 open, 1 closed
    block: Place


def pose_at(t: float, levels: float, move: tuple[Place, Place] | None) -> Pose:
    """The pose a fraction `t` through a move from one place to another. The hand starts and ends parked."""
    high, carry = levels - 0.42, levels - 0.9
    parked = (0.0, high)
    if move is None:
        return Pose(parked, 0.0, parked)
    source, target = move
    keys = [
        (0.00, parked, 0.0),
        (0.11, (source[0], high), 0.0),
        (0.24, source, 0.0),
        (0.29, source, 1.0),
        (0.42, (source[0], carry), 1.0),
        (0.62, (target[0], carry), 1.0),
        (0.75, target, 1.0),
        (0.80, target, 0.0),
        (0.90, (target[0], high), 0.0),
        (1.00, parked, 0.0),
    ]
    index = next((index for index in range(1, len(keys)) if t <= keys[index][0]), len(keys) - 1)
    (begin, here, grip), (end, there, next_grip) = keys[index - 1], keys[index]
    part = ease((t - begin) / (end - begin))
    hand = (lerp(here[0], there[0], part), lerp(here[1], there[1], part))
    return Pose(hand, lerp(grip, next_grip, part), source if t < 0.29 else target if t > 0.75 else hand)


def draw_gripper(qp: QPainter, rail: QRectF, face: QRectF, grip: float, theme: Theme) -> None:
    """Draw the rail, the trolley, the arm, and the fingers around `face`."""
    unit, x = face.height(), face.center().x()
    thick = max(1.5, unit * 0.09)
    rail_y, palm_y = rail.top() + unit * 0.16, face.top() - thick
    qp.setPen(QPen(theme.line, thick, c=Qt.PenCapStyle.RoundCap))
    qp.drawLine(QPointF(rail.left() + thick, rail_y), QPointF(rail.right() - thick, rail_y))
    qp.setPen(QPen(theme.muted, thick))
    qp.drawLine(QPointF(x, rail_y), QPointF(x, palm_y))
    qp.setPen(QPen(theme.text, thick, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    reach = face.width() / 2 + thick / 2
    for side in (-1, 1):
        knuckle = QPointF(x + side * (reach + unit * 0.08), palm_y + unit * 0.16)
        tip = QPointF(x + side * (reach + unit * 0.14 * (1 - grip)), face.top() + unit * lerp(0.4, 0.48, grip))
        qp.drawPolyline([QPointF(x, palm_y), QPointF(x + side * reach * 0.8, palm_y), knuckle, tip])
    qp.setPen(Qt.PenStyle.NoPen)
    qp.setBrush(theme.accent)
    qp.drawRoundedRect(QRectF(x - unit * 0.4, rail.top(), unit * 0.8, unit * 0.32), thick, thick)
    qp.drawRoundedRect(QRectF(x - unit * 0.17, palm_y - unit * 0.16, unit * 0.34, unit * 0.2), thick / 2, thick / 2)
