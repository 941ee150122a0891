"""Finds the variant that an answer was really written for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from search.errors import InputError
from search.exercises import Exercise
from search.practice.answers import read_answer
from search.practice.check import Verdict, check_answer
from search.practice.miswritten import Miswritten

POOR, GOOD = 0.5, 0.7
"""An answer that is poor on its own variant and good on another fits that one instead. A better one must be right."""
MOST_TRIED = 3

Steps = set[tuple[str, str]]


class Variants:
    """Checking each answer against each variant would take minutes, so only the most similar are checked."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._exercises = exercises
        self._steps = [_steps(map(each.problem.text, _order(each))) for each in exercises]

    def fitting_instead(self, own: Exercise, text: str, verdict: Verdict | None) -> Exercise | None:
        """`verdict` is on the student's own variant, if the text could be read for that."""
        is_poor = verdict is None or verdict.score < POOR
        if verdict and not is_poor and _is_a_slip(own, verdict):
            return None
        written = _written_steps(own, text)
        likeness = [len(written & steps) / len(written | steps) for steps in self._steps]
        best, best_score = None, 0.0
        for place in sorted(range(len(likeness)), key=likeness.__getitem__, reverse=True)[:MOST_TRIED]:
            other = self._exercises[place]
            if likeness[place] and other is not own and best_score < 1:
                with suppress(InputError):
                    if (score := check_answer(other.problem, other.method, text, part="order").score) > best_score:
                        best, best_score = other, score
        return best if best_score >= (GOOD if is_poor else 1) else None


def _is_a_slip(own: Exercise, verdict: Verdict) -> bool:
    """Among many short variants, one mistake or a wrong order of the right nodes may give another's answer."""
    steps = {mistake.step for mistake in verdict.mistakes if not mistake.follows}
    states = {entry.state for entry in verdict.order.entries} if verdict.order else set()
    is_reordered = states == set(_order(own)) and all(mistake.what == "node" for mistake in verdict.mistakes)
    return len(steps) <= 1 or bool(verdict.explanations) or is_reordered


def _order(exercise: Exercise) -> list[object]:
    trace = exercise.trace
    return list(map(trace.state, trace.taken.tolist())) if trace else list(exercise.problem.starts)


def _written_steps(own: Exercise, text: str) -> Steps:
    """Another variant's states may be none of this one's, so those count as they were written."""
    try:
        states = [entry.state for entry in read_answer(own.problem, text, "order", tolerant=True).order]
    except InputError:
        return set()
    return _steps(state.text if isinstance(state, Miswritten) else own.problem.text(state) for state in states)


def _steps(states: Iterable[str]) -> Steps:
    """Each state alone, and each with the one before it."""
    texts = [text.casefold() for text in states]
    return {*pairwise(["", *texts]), *zip(texts, texts, strict=True)}
