"""Finds a small problem on which a program shows which of several causes is its own."""

from collections.abc import Sequence
from itertools import chain, combinations, product
from random import Random

from search.common.progress import Progress
from search.methods.method import Method
from search.practice.answers import Entry
from search.practice.causes import Explanation, by_causes, causes_of, explain_order, with_faults
from search.practice.notes import Value
from search.practice.programs import ANY, Execution, Program, Space, is_modelled
from search.problems.problem import Problem

TRIES, FINALISTS, MOST_STEPS = 200, 12, 15
FROM_EACH_CAUSE = 3

Output = list[Entry]


def telling_apart(
    problem: Problem,
    method: Method,
    explanations: Sequence[Explanation],
    entries: Sequence[Entry],
    progress: Progress | None = None,
) -> Problem | None:
    """Of random problems on which the programs differ most, the one where checking their outputs names most causes."""
    groups = by_causes([faults for faults in explanations if all(fault.value != ANY for fault in faults)])
    if len(groups) < 2 or not is_modelled(method):
        return None
    names = sorted({value.name for entry in entries for value in entry.values if value.name})
    rng, notation, candidates = Random(0), problem.notation(), []
    for attempt in range(TRIES):
        if progress:
            progress(attempt / TRIES)
        small = notation.small_problem(rng)
        if small is None or not small.solvability().solvable:
            continue
        own, space = Program.following(small, method), Space(small, method)
        right = _output(own, space, names)
        if len(right) < MOST_STEPS:
            outputs = [[_output(with_faults(own, faults), space, names) for faults in group] for group in groups]
            apart = sum(one != other for two in combinations(outputs, 2) for one, other in product(*two))
            wrong = sum(output != right for output in chain(*outputs))
            candidates += [((apart + wrong, -len(right)), small, outputs)] * bool(apart)

    def named_alone(small: Problem, outputs: list[list[Output]]) -> float:
        def is_named(output: Output, group: list[Explanation]) -> bool:
            return causes_of(explain_order(small, method, output, progress=progress)) == causes_of(group)

        samples = [(some[:FROM_EACH_CAUSE], group) for some, group in zip(outputs, groups, strict=True)]
        return sum(is_named(output, group) / len(some) for some, group in samples for output in some if output)

    finalists = sorted(candidates, key=lambda candidate: candidate[0], reverse=True)[:FINALISTS]
    return max(finalists, key=lambda candidate: named_alone(*candidate[1:]))[1] if finalists else None


def _output(program: Program, space: Space, names: Sequence[str]) -> Output:
    """The first lines that it prints, without those that an answer may leave out."""
    execution, lines = Execution(program, space), list[Entry]()
    while len(lines) < MOST_STEPS and (node := execution.take()):
        if not (node.is_cut or node.is_goal):
            values = (Value(name, getattr(node, name)) for name in names if getattr(node, name) is not None)
            lines.append(Entry(node.state, len(lines) + 1, tuple(values)))
    return lines
