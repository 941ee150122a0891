"""A moment of a search in a few sentences, for a projector or a phone."""

from collections import Counter

from explorer.i18n import grouped, tr
from explorer.lectures.moments import is_over, last_move, phase_of
from explorer.views.inspector.facts import node_facts
from explorer.wording import steps
from explorer.wording.algorithms import lines_of
from explorer.wording.names import method_name
from explorer.wording.outcomes import counts_text, move_text, outcome_text
from search.files.lecture import Moment
from search.history.trace import Trace


def heading(trace: Trace, moment: Moment) -> str:
    place = tr("After step {step}", step=grouped(moment.step)) if moment.step else tr("Start")
    if moment.line is not None and moment.step:
        place = f"{tr('Step')} {grouped(moment.step)}"
    if moment.move is not None:
        place = tr("Move {number} of {total}", number=moment.move, total=last_move(trace))
    return f"{method_name(trace.method, trace.problem)} · {place}"


def narrate(trace: Trace, moment: Moment, selection: int | None = None) -> list[str]:
    """Paragraphs. The work may grow with the trace."""
    if moment.move is not None and trace.solution:
        pair = trace.solution.states[moment.move - 1], trace.solution.states[moment.move]
        return [move_text(trace.problem, *pair) if moment.move else outcome_text(trace)]
    if selection is not None:
        return _node(trace, moment.step, selection, with_h=True)
    if (phase := phase_of(trace, moment)) is not None:
        line = lines_of(trace)[phase]
        return [f"({line.number}) {line.text}"]
    if is_over(trace, moment.step):
        return [outcome_text(trace), counts_text(trace)]
    row = trace.taken[moment.step - 1] if moment.step else trace.open_rows(0)[0]
    return _node(trace, moment.step, int(row), with_h=not moment.step)


def _node(trace: Trace, step: int, row: int, with_h: bool) -> list[str]:
    facts = node_facts(trace, step, row)
    values = steps.f_text(trace, row) if trace.method.uses_f else steps.values_text(trace, row)
    paragraphs = [tr("Node {name}", name=steps.node_name(trace, row)), values]
    if with_h and facts.terms:
        paragraphs += steps.term_lines(trace.problem, facts.terms)[1]
    if facts.step is not None:
        paragraphs.append(steps.reason_text(trace, facts.step))
        fates = Counter(child.fate for child in facts.step.children)
        counted = " ".join(f"{steps.fate_name(fate)}:\xa0{grouped(count)}." for fate, count in fates.items())
        paragraphs.append(counted or steps.action_text(trace, facts.step))
    return paragraphs
