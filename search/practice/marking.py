"""Marks every line of an order of expansion. After a slip, the search goes on from the student's own choice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.history.trace import Trace
from search.methods.method import Method
from search.practice.agreement import Agreement, agreements
from search.practice.answers import MAX_STEPS, Entry
from search.practice.guided_search import GuidedSearch, Objection, allows_ties
from search.practice.values import NodeValues, ValueCheck
from search.problems.problem import Problem, State
from search.run import Search

NODE, VALUE = 1.0, 0.5
"""The points that a line loses for a wrong node, and for wrong values."""

MOST_READINGS = 3
LOOKAHEAD = 8
"""How many expansions a line may skip, where the method can't follow the student."""


class Mistake(NamedTuple):
    """`what` says what `written` and `right` are.

    In an order: node, extra (after the search has ended) or missing (the search goes on), with states; a value's
    name, with numbers; open, with the states that shouldn't be there and those that should; miswritten, with
    the text and the state that was due, if any. See `check` for the rest.
    """

    line: int
    what: str
    written: Any = None
    right: Any = None
    step: int | None = None
    """Which entry of the order, from 1."""
    follows: bool = False
    """Whether it comes of an earlier mistake, and so costs nothing."""
    objection: Objection | None = None
    trace: Trace | None = None
    """The search that the objection's rows belong to."""


class MarkedOrder(NamedTuple):
    entries: list[Entry]
    """With a name for every value."""
    rows: list[int | None]
    """The node of `trace` that each entry stands for, if any."""
    mistakes: list[Mistake]
    score: float
    trace: Trace
    """The search as the student led it."""


def mark_order(
    problem: Problem, method: Method, entries: Sequence[Entry], any_tie: bool = False, progress: Progress | None = None
) -> MarkedOrder:
    states = [entry.state for entry in entries]
    readings = agreements(problem, method, any_tie, states, progress)[:MOST_READINGS]
    if any_tie and readings[0].outcome == "right":  # Free ties may have led to other nodes of the same states.
        readings += agreements(problem, method, False, states, progress)[:1]
    return max((_marked(agreed, entries, any_tie, progress) for agreed in readings), key=lambda marked: marked.score)


def is_right(
    problem: Problem, method: Method, entries: Sequence[Entry], any_tie: bool, progress: Progress | None
) -> bool:
    """Quicker than marking, as it stops at the first wrong node."""
    agreed, *_ = agreements(problem, method, any_tie, [entry.state for entry in entries], progress)
    return agreed.outcome == "right" and not _marked(agreed, entries, any_tie, progress).mistakes


def _marked(agreed: Agreement, entries: Sequence[Entry], any_tie: bool, progress: Progress | None) -> MarkedOrder:
    problem, method, check = agreed.trace.problem, agreed.trace.method, ValueCheck(agreed.trace.problem)
    matching = _Matching(entries, agreed.trace, _agreed_rows(agreed, entries, check))
    if agreed.outcome != "right" and allows_ties(method):
        matching.follow_student(GuidedSearch(problem, method, any_tie, progress), progress)
    elif agreed.outcome != "right":
        matching.follow_method(_own_run(agreed.trace, agreed.trace.steps), agreed)
    trace = matching.trace
    steps = steps_of(trace, matching.rows)
    nodes = [
        None if row is None else NodeValues.of(trace, row, (step or 1) - 1)
        for row, step in zip(matching.rows, steps, strict=True)
    ]
    entries = check.named(entries, nodes, trace.method)
    mistakes = matching.mistakes + list(_wrong_values(matching, entries, nodes, steps, check))
    mistakes.sort(key=lambda mistake: mistake.step or 0)
    return MarkedOrder(entries, matching.rows, mistakes, order_score(mistakes, len(entries), trace), trace)


def steps_of(trace: Trace, rows: Sequence[int | None]) -> list[int | None]:
    """The step that took each row. A recursive search takes a row again, so there it is the next such step."""
    if not trace.method.traits.forgets:
        return [None if row is None else trace.closed_at(row) for row in rows]
    taken, last, steps = trace.taken.tolist(), 0, list[int | None]()
    for row in rows:
        if row in taken[last : last + LOOKAHEAD + 1]:
            last = taken.index(row, last) + 1
        steps.append(None if row is None else trace.last_taken(row, last))
    return steps


def _own_run(trace: Trace, beyond: int = 0) -> Trace:
    """The method left to itself, for as long as an answer can be."""
    search = Search(trace.problem, trace.method)
    search.advance(beyond + MAX_STEPS)
    return search.trace()


def order_score(mistakes: Sequence[Mistake], lines: int, trace: Trace) -> float:
    lost: dict[int, float] = defaultdict(float)
    for mistake in mistakes:
        if not mistake.follows and mistake.what != "missing":
            place = mistake.step or -mistake.line
            lost[place] = max(lost[place], NODE if mistake.what in ("node", "extra", "miswritten") else VALUE)
    points = lines
    if mistakes and mistakes[-1].what == "missing":
        whole = _own_run(trace)
        points = max(lines + 1, whole.expanded + (whole.outcome == "solved"))
    return (lines - sum(lost.values())) / points


def _agreed_rows(agreed: Agreement, entries: Sequence[Entry], check: ValueCheck) -> list[int | None]:
    trace, accepted = agreed.trace, entries[: agreed.accepted]
    rows: list[Any] = [*trace.taken.tolist(), *trace.ends]
    if not any(map(trace.is_cut, rows)):
        return rows[: len(accepted)]
    # Nodes that were cut off may be left out, so a line stands for whichever node of its state suits it best.
    by_state = defaultdict(list)
    for row in rows:
        by_state[trace.state(row)].append(row)

    def best(entry: Entry) -> int:
        def faults(row: int) -> int:
            wrong = check.wrong(entry.values, NodeValues.of(trace, row)) if entry.values else []
            listed, absent = _wrong_open(trace, entry, row, trace.closed_at(row), check)
            return len(wrong) + len(listed) + len(absent)

        return int(min(by_state[entry.state], key=faults))

    return list(map(best, accepted))


class _Matching:
    """The node that each line stands for, and the mistakes in choosing them."""

    def __init__(self, entries: Sequence[Entry], trace: Trace, rows: list[int | None]) -> None:
        self.entries, self.trace, self.rows = entries, trace, rows
        self.mistakes: list[Mistake] = []
        self.overlooked: set[int] = set()

    def follow_student(self, search: GuidedSearch, progress: Progress | None) -> None:
        for row in self.trace.taken.tolist():
            search.take(row)
        self.overlooked = search.overlooked
        for entry in self.entries[len(self.rows) :]:
            if progress:
                progress(len(self.rows) / len(self.entries))
            _take_cut_nodes(search, entry.state)
            self.rows.append(self._past_end(search.trace) if search.finished else self._take(search, entry.state))
        _take_cut_nodes(search, None)
        if not search.finished:
            goals = [row for row in search.open_rows() if search.trace.is_goal(row) and not search.objection(row)]
            if goals:
                search.take(goals[0])
            else:
                self._note_missing(search.trace, search.expected())
        self.trace = search.trace

    def _take(self, search: GuidedSearch, state: State) -> int | None:
        choice = search.row_for(state)
        if isinstance(choice, Objection) and choice.row is None and _take_parent(search, state):
            choice = choice if search.finished else search.row_for(state)
        if isinstance(choice, Objection):
            self._note_node(search.trace, choice)
            search.overlooked.add(choice.expected)
            if choice.row is None and _take_parent(search, state) and not search.finished:  # A line was left out.
                choice = search.row_for(state)
        row = choice.row if isinstance(choice, Objection) else choice
        if row is None or search.finished or row not in search.open_rows():
            return None
        early_goal = isinstance(choice, Objection) and search.trace.is_goal(row)
        if early_goal and len(self.rows) + 1 < len(self.entries):  # Taking it would end a search that goes on.
            search.overlooked.add(row)
        else:
            search.take(row)
        return row

    def follow_method(self, trace: Trace, agreed: Agreement) -> None:
        """The method keeps to its own order, and each line is looked for a little further along it."""
        self.trace, taken, at = trace, trace.taken.tolist(), agreed.trace.steps
        late: dict[State, int] = {}
        for entry in self.entries[len(self.rows) :]:
            skipped, end = _look_ahead(trace, taken, at, entry.state)
            fresh = [row for row in skipped if row not in self.overlooked]
            if end is not None and not fresh:
                row, at = taken[end], end + 1
            elif entry.state in late:
                row = late.pop(entry.state)
            elif not skipped:
                row = self._past_end(trace)
            else:
                first = agreed.objection if not self.mistakes else None
                self._note_node(agreed.trace if first else trace, first or Objection("not-next", None, skipped[0]))
                self.overlooked.update(skipped[:1] if end is None else skipped)
                row = None if end is None else taken[end]
                if end is not None:
                    late, at = late | {trace.state(each): each for each in skipped}, end + 1
            self.rows.append(row)
        left = [row for row in _look_ahead(trace, taken, at, None)[0] if row not in (*self.overlooked, *trace.ends)]
        if left:
            self._note_missing(trace, left[0])

    def _past_end(self, trace: Trace) -> int | None:
        """A goal that is recognised on generation is never taken, but students list it last."""
        entry = self.entries[len(self.rows)]
        end = next((row for row in trace.ends if trace.state(row) == entry.state and row not in self.rows), None)
        if end is None:
            self.mistakes.append(Mistake(entry.line, "extra", entry.state, step=len(self.rows) + 1))
        return end

    def _note_node(self, trace: Trace, objection: Objection) -> None:
        entry, right = self.entries[len(self.rows)], trace.state(objection.expected)
        self.mistakes.append(
            Mistake(entry.line, "node", entry.state, right, len(self.rows) + 1, False, objection, trace)
        )

    def _note_missing(self, trace: Trace, row: int) -> None:
        line, objection = self.entries[-1].line, Objection("missing", None, row)
        self.mistakes.append(
            Mistake(line, "missing", None, trace.state(row), len(self.rows) + 1, False, objection, trace)
        )


def _take_cut_nodes(search: GuidedSearch, listed: State | None) -> None:
    """Those at the depth limit, up to one that is listed."""
    trace = search.trace
    while not search.finished and trace.depth[row := search.expected()] == search.method.depth_limit:
        if trace.is_goal(row) or trace.state(row) == listed:
            return
        search.take(row)
        trace = search.trace


def _take_parent(search: GuidedSearch, state: State) -> bool:
    """Expand a node that the answer passed over or miswrote, if this state is its child."""
    trace = search.trace
    for row in search.open_rows():
        if row in search.overlooked and not trace.is_goal(row):
            problem = trace.inverse if trace.is_backward(row) else trace.problem
            if state in dict(problem.successors(trace.state(row))):
                search.take(row)
                return True
    return False


def _look_ahead(trace: Trace, taken: list[int], at: int, state: State | None) -> tuple[list[int], int | None]:
    """The nodes expanded before this state is taken, and its place in `taken` if that is near."""
    skipped: list[int] = []
    for place in range(at, len(taken)):
        if trace.state(taken[place]) == state:
            return skipped, place
        skipped += [taken[place]] * (not trace.is_cut(taken[place]))
        if len(skipped) > LOOKAHEAD:
            break
    return skipped, None


def _wrong_values(
    matching: _Matching,
    entries: Sequence[Entry],
    nodes: Sequence[NodeValues | None],
    steps: Sequence[int | None],
    check: ValueCheck,
) -> Iterator[Mistake]:
    """An error that a node has from its parent follows, as does the one that made the student pass the node over."""
    errors: dict[tuple[int, str | None], float] = {}
    known: set[State] = {matching.trace.state(row) for row in matching.overlooked}
    for step, (entry, row, node) in enumerate(zip(entries, matching.rows, nodes, strict=True), 1):
        if row is None or node is None:
            continue
        for (name, written), right in check.wrong(entry.values, node):
            error = errors[row, name] = round(written - right, DECIMALS)
            inherited = name != "h" and errors.get((int(matching.trace.parent[row]), name)) == error
            follows = inherited or (row in matching.overlooked and error > 0)
            yield Mistake(entry.line, name or "value", written, right, step, follows)
        wrong, absent = _wrong_open(matching.trace, entry, row, steps[step - 1], check)
        if wrong or absent:
            states = {each.state for each in wrong} | {each.state for each in absent}
            yield Mistake(entry.line, "open", wrong, absent, step, states <= known)
            known |= states


def _wrong_open(
    trace: Trace, entry: Entry, row: int, step: int | None, check: ValueCheck
) -> tuple[list[Entry], list[NodeValues]]:
    if entry.open is None or step is None:
        return [], []
    waiting = trace.open_rows(step).tolist()
    both = [NodeValues.of(trace, other) for other in waiting] if len(trace.sides) == 2 else []
    if both and check.open_differences(entry.open, both) == ([], []):  # A two-way search may list either.
        return [], []
    own_side = (other for other in waiting if trace.is_backward(other) == trace.is_backward(row))
    return check.open_differences(entry.open, [NodeValues.of(trace, other, step) for other in own_side])
