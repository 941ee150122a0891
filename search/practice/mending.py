"""Marks an order of expansion in which a few states are miswritten. Each is taken for the node that was due."""

import re
from collections import Counter
from collections.abc import Sequence

from search.common.progress import Progress
from search.methods.method import Method
from search.practice.answers import Entry
from search.practice.guided_search import GuidedSearch
from search.practice.marking import MarkedOrder, Mistake, mark_order, order_score
from search.practice.miswritten import Miswritten
from search.problems.problem import Problem, State

MOST_MENDED, LINES_PER_MENDED = 10, 3


def is_mendable(entries: Sequence[Entry]) -> bool:
    """With more miswritten states than this, the text is more likely about something else.

    A word that stands beside a state on many lines, as in `B from A`, says something that was not understood.
    """
    lines = {entry.line for entry in entries if not isinstance(entry.state, Miswritten)}
    beside = {(each.state, each.line) for each in entries if isinstance(each.state, Miswritten) and each.line in lines}
    if any(count > 2 for count in Counter(word for word, _ in beside).values()):
        return False
    wrong = sum(isinstance(entry.state, Miswritten) for entry in entries)
    return bool(entries) and wrong <= min(MOST_MENDED, len(entries) // LINES_PER_MENDED)


def mark_mended_order(
    problem: Problem, method: Method, entries: Sequence[Entry], any_tie: bool, progress: Progress | None
) -> tuple[MarkedOrder, list[int]]:
    """Also the lines that turn out to be remarks: words that stand where no node is lacking."""
    worded = {entry.line for entry in entries if isinstance(entry.state, Miswritten) and _is_word(entry.state.text)}
    mended, slips, remarks = list[Entry](), [], []
    for place, entry in enumerate(entries):
        if not isinstance(entry.state, Miswritten):
            mended.append(entry)
            continue
        due = _node_due(problem, method, mended, any_tie, progress)
        following = next((later.state for later in entries[place:] if not isinstance(later.state, Miswritten)), None)
        if due is not None and due != following:
            mended.append(Entry(due, entry.line))
            slips.append(Mistake(entry.line, "miswritten", entry.state.text, due, len(mended)))
        elif entry.line in worded:
            remarks.append(entry.line)
        else:
            slips.append(Mistake(entry.line, "miswritten", entry.state.text))
    order = mark_order(problem, method, mended, any_tie, progress)
    mistakes = sorted([*slips, *order.mistakes], key=lambda each: (each.what == "missing", each.line))
    lines = len(mended) + sum(slip.step is None for slip in slips)
    return order._replace(mistakes=mistakes, score=order_score(mistakes, lines, order.trace)), remarks


def _is_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", text)) and "/" not in text


def _node_due(
    problem: Problem, method: Method, before: Sequence[Entry], any_tie: bool, progress: Progress | None
) -> State | None:
    if not before:
        search = GuidedSearch(problem, method, any_tie, progress)
        return None if search.finished else search.trace.state(search.expected())
    order = mark_order(problem, method, before, any_tie, progress)
    if order.mistakes and order.mistakes[-1].what == "missing":
        return order.mistakes[-1].right
    goals = order.trace.ends  # An answer may leave the goal out, so it is never missing.
    return order.trace.state(goals[0]) if goals and not {*goals} & {*order.rows} else None
