"""One exercise, with its answer."""

from collections.abc import Mapping
from typing import NamedTuple

from search.history.trace import Trace
from search.methods.method import Method
from search.practice.prediction import LONG_STEPS
from search.problems.problem import Problem, State
from search.problems.recipe import Candidate


class Answer(NamedTuple):
    cost: float
    states: list[State]


class Exercise(NamedTuple):
    problem: Problem
    method: Method
    positions: Mapping[str, tuple[float, float]]
    optimum: Answer | None
    found: Answer | None
    """What the method finds."""
    expanded: int
    generated: int
    reopened: int
    trace: Trace | None
    """The method's search, if it is short."""
    student: str = ""
    """Whose it is, in a set made for a roster."""


def exercise_from(candidate: Candidate, method: Method, trace: Trace, optimum: Answer | None) -> Exercise:
    kept = trace if trace.steps <= LONG_STEPS else None
    counts = (trace.expanded, trace.generated, trace.reopened)
    return Exercise(candidate.problem, method, candidate.positions, optimum, answer_of(trace), *counts, kept)


def answer_of(trace: Trace) -> Answer | None:
    return None if trace.solution is None else Answer(trace.solution.cost, list(trace.solution.states))
