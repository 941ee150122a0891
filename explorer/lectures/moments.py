"""The order in which a clicker goes through a search: its steps, or their lines, and then the solution's moves."""

from explorer.views.algorithm.fine_step import line_route
from explorer.wording.algorithms import lines_of
from search.files.lecture import Moment
from search.history.trace import Trace

FIRST_LINE = "take"  # of every step


def is_over(trace: Trace, step: int) -> bool:
    return trace.outcome is not None and step >= trace.steps


def last_move(trace: Trace) -> int:
    return len(trace.solution.rows) - 1 if trace.solution else 0


def phase_of(trace: Trace, moment: Moment) -> int | None:
    """The index of the moment's line, if its step passes through that line."""
    lines = lines_of(trace)
    return next((at for at in line_route(lines, trace, moment.step).visited if lines[at].key == moment.line), None)


def after(trace: Trace, moment: Moment, by_lines: bool) -> Moment | None:
    """It may lie one step beyond the trace. None at the very end."""
    if moment.move is not None:
        return moment._replace(move=moment.move + 1) if moment.move < last_move(trace) else None
    keys, place = _lines_at(trace, moment)
    if by_lines and place + 1 < len(keys):
        return Moment(moment.step, keys[place + 1])
    if not is_over(trace, moment.step):
        return Moment(moment.step + 1, FIRST_LINE if by_lines else None)
    return Moment(moment.step, move=0) if last_move(trace) else None


def before(trace: Trace, moment: Moment, by_lines: bool) -> Moment | None:
    if moment.move is not None:
        return Moment(moment.step, move=moment.move - 1 if moment.move else None)
    keys, place = _lines_at(trace, moment)
    if by_lines and place:
        return Moment(moment.step, keys[place - 1])
    if not moment.step:
        return None
    earlier = Moment(moment.step - 1)
    return earlier._replace(line=_lines_at(trace, earlier)[0][-1]) if by_lines else earlier


def reaches(trace: Trace, moment: Moment, other: Moment) -> bool:
    """Whether `moment` is `other` or comes later."""
    if moment.step != other.step:
        return moment.step > other.step
    if moment.move is not None or other.move is not None:
        return other.move is None or (moment.move is not None and moment.move >= other.move)
    if moment.step > trace.steps:  # Its lines are not known yet.
        return moment.line in (None, other.line)
    return _lines_at(trace, moment)[1] >= _lines_at(trace, other)[1]


def _lines_at(trace: Trace, moment: Moment) -> tuple[list[str], int]:
    """The keys of the lines that its step passes through, and the place of the lit one among them."""
    lines = lines_of(trace)
    route, phase = line_route(lines, trace, moment.step), phase_of(trace, moment)
    return [lines[at].key for at in route.visited], route.visited.index(route.rest if phase is None else phase)
