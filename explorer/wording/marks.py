"""Sentences for a marked class: each student's row and feedback, and what the class got wrong most."""

from __future__ import annotations

from collections import Counter
from statistics import fmean
from typing import TYPE_CHECKING

from explorer.i18n import tr, trn
from explorer.wording import verdicts
from explorer.wording.errors import describe
from explorer.wording.names import number
from explorer.wording.steps import value_heading
from search.practice.causes import by_causes, causes_of

if TYPE_CHECKING:
    from pathlib import Path

    from search.marking.marks import Mark, MarkedClass
    from search.marking.moodle import Worksheet
    from search.practice.marking import Mistake


def percent(score: float | None) -> float | None:
    if score is None:
        return None
    value = round(100 * score, 1)
    return int(value) if value.is_integer() else value


def first_mistake(mark: Mark) -> str:
    """Short enough for a table. Without a verdict, it says why there is none."""
    if mark.verdict is None:
        return tr("Another variant's answer") if mark.copied_from else tr("Not read") if mark.path else tr("No answer")
    if mark.verdict.right:
        return ""
    mistake = mark.verdict.mistakes[0]
    name = _mistake_name(mistake)
    return tr("Step {step}: {mistake}", step=mistake.step, mistake=name) if mistake.step else name


def cause_names(mark: Mark) -> str:
    groups = by_causes(mark.verdict.explanations) if mark.verdict else []
    return " / ".join(" + ".join(map(verdicts.cause_name, causes_of(group))) for group in groups)


def commonest_mistakes(marked: MarkedClass) -> list[tuple[str, int]]:
    """Each student counts once: under another's variant, else under the cause, else under the first mistake."""
    counts = Counter[str]()
    for mark in marked.marks:
        if mark.copied_from:
            counts[tr("Another variant's answer")] += 1
        elif mark.verdict and mark.verdict.mistakes:
            counts[cause_names(mark) or _mistake_name(mark.verdict.mistakes[0])] += 1
    return counts.most_common()


def class_summary(marked: MarkedClass) -> str:
    scores = [score for score in map(marked.score, marked.marks) if score is not None]
    parts = [tr("Marked: {count} of {total}.", count=len(scores), total=len(marked.marks))]
    if scores:
        mean = number(round(100 * fmean(scores)))
        parts.append(tr("Full marks: {count}. Mean: {mean} %.", count=scores.count(1), mean=mean))
    if copies := sum(bool(mark.copied_from) for mark in marked.marks):
        parts.append(
            trn("{n} answer fits another student's variant.", "{n} answers fit other students' variants.", copies)
        )
    if marked.unmarked:
        parts.append(trn("{n} file was not marked.", "{n} files were not marked.", len(marked.unmarked)))
    return " ".join(parts)


def findings(mark: Mark) -> list[str]:
    """What the checker found. It goes to the student, so it names nobody else."""
    if mark.copied_from:
        return [tr("This answer fits another variant, not yours.")]
    if mark.refusal:
        return [tr("The answer could not be read: {reason}", reason=describe(mark.refusal))]
    if mark.verdict is None:
        return [tr("No answer was found.")]
    verdict = mark.verdict
    lines = [verdicts.summary_text(verdict)] if verdict.right else []
    lines += [verdicts.causes_text(verdict)] if verdict.explanations else []
    return [*lines, *(text for _, text in verdicts.mistakes_by_line(verdict))]


def feedback(marked: MarkedClass, mark: Mark) -> str:
    score, lines = percent(marked.score(mark)), [tr("Exercise {number}", number=mark.number)]
    if score is not None and mark.student in marked.gradebook.overrides:
        lines.append(tr("Score: {percent} %, set by the teacher.", percent=number(score)))
    elif score is not None:
        lines.append(tr("Score: {percent} %.", percent=number(score)))
    return "\n".join([*lines, *findings(mark)])


def worksheet_text(worksheet: Worksheet, path: Path) -> str:
    text = trn("Wrote {n} grade to {path}.", "Wrote {n} grades to {path}.", worksheet.filled, path=path)
    names = "; ".join(worksheet.left_out[:10]) + "…" * (len(worksheet.left_out) > 10)
    lacking = tr("These students have no row in it, or several, so enter their grades yourself: {names}", names=names)
    return f"{text} {lacking}" if names else text


def _mistake_name(mistake: Mistake) -> str:
    if mistake.what in ("g", "h", "f", "depth"):
        return tr("Wrong {name}", name=value_heading(mistake.what))
    return {
        "node": tr("Wrong node"),
        "miswritten": tr("Miswritten state"),
        "missing": tr("Stops early"),
        "extra": tr("Goes on too long"),
        "open": tr("Wrong OPEN"),
        "solution": tr("Wrong solution"),
        "solvable": tr("Wrong solution"),
        "blank-solution": tr("Wrong solution"),
        "no-order": tr("No order of expansion"),
    }.get(mistake.what) or tr("Wrong number")
