"""The step table that labs ask for: what each step took, what it made, and both lists afterwards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from explorer.documents.model import Cell, Table
from explorer.documents.tables import shares_of
from explorer.exports.subject import coverage
from explorer.i18n import grouped, tr, trn
from explorer.wording.names import number
from explorer.wording.steps import mark_name, node_name, value_text
from search.common.progress import Progress
from search.history.explain import Child, Step, explain
from search.history.recursive_trace import inherited_values
from search.history.trace import Trace

MOST_STEPS = 1000
MOST_LISTED = 100


@dataclass(frozen=True)
class StepTable:
    headings: list[str]
    rows: list[list[Cell]]
    """Step 0 shows the lists before the first step. Users' names occur only in lists, or after a node's number."""
    key: str
    """How to read it."""
    limits: list[str]
    """What it leaves out."""

    @property
    def notes(self) -> str:
        return " ".join([self.key, *self.limits])

    @property
    def table(self) -> Table:
        return Table(self.headings, self.rows, shares=shares_of(Table(self.headings, self.rows)))

    def without_empty_columns(self) -> "StepTable":
        used = [any(column) for column in zip(*self.rows, strict=True)]
        rows = [list(compress(row, used)) for row in self.rows]
        return replace(self, headings=list(compress(self.headings, used)), rows=rows)


def step_table(
    trace: Trace,
    progress: Progress | None = None,
    most_steps: int = MOST_STEPS,
    most_listed: int = MOST_LISTED,
    *,
    first: int = 0,
    form: Callable[[float], str] = number,
) -> StepTable:
    """It begins with the row of step `first`, and `form` writes its values."""
    last = min(trace.steps, first + most_steps)
    labels = _Labels(trace, most_listed, form)
    labels.use_values(trace.backed_up_values(max(first - 1, 0)))
    records = []
    for step in range(first, last + 1):
        records.append(_record(trace, labels, explain(trace, step) if step else None))
        if progress:
            progress((step - first) / (last - first + 1))
    columns = _columns(trace, any(record["replaced"] for record in records))
    limits = coverage(trace)
    total = grouped(trace.steps)
    if first:
        text = tr(
            "The table has steps {first} to {last} of {total}.", first=grouped(first), last=grouped(last), total=total
        )
        limits.append(text)
    elif last < trace.steps:
        limits.append(tr("The table has the first {count} of {total} steps.", count=grouped(last), total=total))
    if labels.shortened:
        limits.append(
            tr("A list shows at most {count} nodes: the front of OPEN, the end of CLOSED.", count=most_listed)
        )
    rows = [[record[name] for name in columns] for record in records]
    return StepTable(list(columns.values()), rows, labels.key(), limits)


def _columns(trace: Trace, any_replaced: bool) -> dict[str, str]:
    method, traits, both = trace.method, trace.method.traits, trace.method.direction == "both"
    columns = {
        "step": tr("Step"),
        "bound": tr("Bound") if method.deepening else tr("Limit") if traits.forgets else "",
        "side": tr("Side") if both else "",
        "taken": tr("Node taken"),
        "new": tr("New nodes"),
        "repeated": tr("Repeated"),
        "replaced": tr("Replaced on OPEN") if any_replaced else "",
        "reopened": tr("Reopened") if method.takes("repeats") else "",
        "discarded": tr("Discarded") if traits.order == "level" else "",
        "backed-up": tr("Backed up") if traits.forgets else "",
        "best": tr("Best cost") if traits.moves_on == "past-goals" else "",
        "open": tr("OPEN"),
        "closed": tr("CLOSED") if traits.keeps_closed else tr("Path"),
    }
    return {name: heading for name, heading in columns.items() if heading}


class _Labels:
    """States that are names go by them. Others are long, so they are spelled out once and then go by number."""

    def __init__(self, trace: Trace, most: int, form: Callable[[float], str]) -> None:
        self._trace, self._most, self.form = trace, most, form
        self._named = trace.problem.has_named_states
        self._value = "f" if trace.method.uses_f else "h" if trace.method.uses_h else None
        self._value = "F" if trace.method.traits.forgets else self._value
        self._known: dict[int, str] = {}
        self._values: dict[int, float] = {}
        self.shortened = False

    def use_values(self, values: dict[int, float]) -> None:
        """Backed-up values, to be shown in place of f from now on."""
        for row in self._values.keys() | values.keys():
            self._known.pop(row, None)
        self._values = values

    def key(self) -> str:
        if not self._trace.method.traits.keeps_closed:
            sentences = [tr("OPEN and the path are shown after the step, OPEN in the order it would be taken.")]
        else:
            sentences = [tr("OPEN and CLOSED are shown after the step, OPEN in the order it would be taken.")]
        if self._trace.method.direction == "both":
            sentences.append(tr("Each step shows the lists of its own side."))
        if self._value:
            sentences.append(tr("The number in parentheses is {value}.", value=self._value))
        return " ".join(sentences)

    def short(self, row: int) -> str:
        if row not in self._known:
            self._known[row] = self._valued(self._trace.state(row) if self._named else f"#{row + 1}", row)
        return self._known[row]

    def full(self, row: int) -> str:
        return self.short(row) if self._named else self.taken(row)

    def taken(self, row: int) -> str:
        trace = self._trace
        state = "" if self._named else f": {trace.problem.text(trace.state(row))}"
        return self._valued(node_name(trace, row) + state, row)

    def child(self, child: Child) -> str:
        if child.row is not None:
            return self.full(child.row)
        return self._trace.problem.text(child.state) if self._named or child.other is None else f"#{child.other + 1}"

    def listed(self, rows: np.ndarray, keep_end: bool = False) -> list[str]:
        shown = [self.short(row) for row in (rows[-self._most :] if keep_end else rows[: self._most]).tolist()]
        if len(shown) == len(rows):
            return shown
        self.shortened = True
        more = trn("… {n} more", "… {n} more", len(rows) - len(shown))
        return [more, *shown] if keep_end else [*shown, more]

    def _valued(self, name: str, row: int) -> str:
        if row in self._values:
            return f"{name} ({self.form(self._values[row])})"
        return f"{name} ({value_text(self._trace, self._value, row, self.form)})" if self._value else name


def _record(trace: Trace, labels: _Labels, step: Step | None) -> dict[str, Cell]:
    at = step.number if step else 0
    opened, closed = trace.open_rows(at), trace.closed_rows(at)
    backward = step is not None and trace.is_backward(step.row)
    if step and trace.method.direction == "both":
        opened, closed = (rows[trace.backward(rows) == backward] for rows in (opened, closed))
    iteration = trace.iteration_at(max(at - 1, 0))

    def children(*fates: str) -> list[str]:
        return [labels.child(child) for child in step.children if child.fate in fates] if step else []

    bound = iteration.bound if iteration and trace.method.deepening else None
    if step and (descent := trace.descent(at)):
        value, bound = descent
        labels.use_values({step.row: value} | inherited_values(trace, at))
    record: dict[str, Cell] = {
        "step": str(at),
        "bound": "" if bound is None else labels.form(bound),
        "side": "" if step is None else tr("backward") if backward else tr("forward"),
        "taken": _taken(labels, step) if step else "",
        "new": children("new") if step else list(map(labels.full, range(trace.size_at(0)))),
        "repeated": children("dropped"),
        "replaced": children("cheaper", "moved"),
        "reopened": children("reopened"),
        "discarded": labels.listed(trace.discarded_by(at)),
        "best": labels.form(trace.best_cost(at)) if trace.method.traits.moves_on == "past-goals" else "",
    }
    backed_up = {row: value for row, value, _ in trace.back_ups(at)}
    labels.use_values(backed_up)
    record["backed-up"] = list(map(labels.short, backed_up))
    labels.use_values(trace.backed_up_values(at))
    return record | {"open": labels.listed(opened), "closed": labels.listed(closed, keep_end=True)}


def _taken(labels: _Labels, step: Step) -> str:
    label = labels.taken(step.row)
    return label if step.action == "expanded" else f"{label}, {mark_name(step.action, None)}"
