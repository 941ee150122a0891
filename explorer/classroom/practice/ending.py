"""What follows a finished practice: a review of its mistakes, and another problem like it."""

import random
from collections.abc import Mapping, Sequence

from explorer.i18n import tr
from explorer.state.examples import examples
from explorer.wording.steps import node_name, values_text
from search.common.progress import Progress
from search.files.native import ProblemFile
from search.history.explain import explain
from search.history.trace import Trace
from search.practice.prediction import LONG_STEPS, MAX_CHILDREN, Practice

MOST_MOVES = 5


def review(practice: Practice, reasons: Mapping[tuple[int, str], Sequence[str]]) -> list[tuple[int, str]]:
    """For each question that was missed: the node's row, and the right answer over the reasons given at the time."""
    trace, entries = practice.known, []
    for step, question in practice.missed:
        row = int(trace.taken[step - 1])
        if question == "node":
            text = tr("Step {step}: the node to take was {node}.", step=step, node=_valued(trace, row))
        else:
            text = tr("Step {step}: the children of {node}.", step=step, node=node_name(trace, row))
            for child in explain(trace, step).children[:MAX_CHILDREN]:
                kept = tr("Dropped repeat") if child.row is None else values_text(trace, child.row)
                text += f"\n    {trace.problem.text(child.state)}: {kept}"
        said = reasons.get((step, question), ())
        entries.append((row, "\n".join([text, *(f"✗ {each}" for each in dict.fromkeys(said))])))
    return entries


def _valued(trace: Trace, row: int) -> str:
    return f"{node_name(trace, row)} ({values_text(trace, row)})"


def has_another(trace: Trace) -> bool:
    from search.kinds.recipes import RECIPES

    return trace.problem.kind in RECIPES or bool(_other_examples(trace))


def another_problem(trace: Trace, file: ProblemFile, progress: Progress) -> ProblemFile:
    """A new exercise for the same method or, for a kind that has no exercises, another example."""
    from search.exercises import RECIPES, Request, generate

    kind = trace.problem.kind
    if kind not in RECIPES:
        return random.choice(_other_examples(trace))
    moves = min(max(len(trace.solution.rows) - 1 if trace.solution else 0, 3), MOST_MOVES)
    request = Request(kind, moves, 2, random.randrange(2**31), expansions=(0, LONG_STEPS), method=file.method)
    made = next(each for each in generate(request, progress) if each.problem != trace.problem)
    return ProblemFile(made.problem, made.method, positions=made.positions)


def _other_examples(trace: Trace) -> list[ProblemFile]:
    files = (example.load() for example in examples() if example.kind == trace.problem.kind)
    return [file for file in files if file.problem != trace.problem]
