"""The page: every frame ready made, and a script that only chooses which of them shows."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import islice
from pathlib import Path
from string import Template

from explorer.exports.replay.frames import Frames
from explorer.exports.replay.gallery import Gallery
from explorer.exports.subject import Subject
from explorer.i18n import grouped, language, tr
from explorer.lectures.moments import after, is_over, last_move, reaches
from explorer.locations import resource
from explorer.widgets.theme import LIGHT, Theme
from explorer.wording.names import kind_name
from search.common.progress import Progress, share
from search.errors import InputError
from search.files.atomic import replacing
from search.files.lecture import Lecture, Moment, Stop
from search.history.trace import Trace
from search.run import Search

MOST_FRAMES = 100  # from one stop, so that a phone can open the page


def write_replay(subject: Subject, path: Path, progress: Progress) -> list[str]:
    """A search is a lecture of two stops: its start, and where it has got to, with the solution after that."""
    file, trace = subject.file, subject.trace
    stops = (Stop(file), Stop(file, Moment(trace.steps)))[: 1 + bool(trace.steps)]
    lecture = Lecture(stops, file.title or kind_name(file.problem.kind))
    return _write(lecture, lambda *_: trace, path, progress, subject.theme)


def export_lecture(
    lecture: Lecture, path: Path, progress: Progress = lambda _: None, theme: Theme = LIGHT
) -> list[str]:
    """Returns sentences on whatever the page leaves out. A failure or a cancel leaves any old file as it was."""
    if not lecture.stops:
        raise InputError("lecture-empty")
    with replacing(path) as partial:
        return _write(lecture, _searched, partial, progress, theme)


def _searched(stop: Stop, progress: Progress) -> Trace:
    """The stop's search, as far as the page can go on from it."""
    search = Search(stop.file.problem, stop.file.method, progress)
    for row in stop.choices:
        search.take(row)
    last = stop.moment.step + (0 if stop.pace == "leap" else MOST_FRAMES + 1)
    resumed_at = -1
    while (trace := search.trace()).complete:
        progress(0)
        if stop.past_goal and trace.can_pass_goal:
            search.pass_goal()
        elif trace.outcome == "budget" and resumed_at < trace.steps < stop.moment.step:
            resumed_at = trace.steps
            search.raise_budget()
        elif trace.outcome is None and trace.steps < last:
            search.advance_briefly(last - trace.steps)
        else:
            break
    return trace


def _moments(lecture: Lecture, index: int, trace: Trace) -> Iterator[Moment]:
    """Those that a clicker goes through, from this stop to just before the next."""
    stop, sequel = lecture.stops[index], lecture.sequel(index)
    step = min(stop.moment.step, trace.steps)
    playing = stop.moment.move is not None and is_over(trace, step) and trace.solution
    moment = stop.moment._replace(step=step, move=min(stop.moment.move or 0, last_move(trace)) if playing else None)
    yield moment
    while stop.pace != "leap" and (later := after(trace, moment, stop.pace == "lines")) and later.step <= trace.steps:
        if sequel and reaches(trace, later, sequel.moment):
            return
        yield (moment := later)


def _write(
    lecture: Lecture, trace_of: Callable[[Stop, Progress], Trace], path: Path, progress: Progress, theme: Theme
) -> list[str]:
    gallery, count = Gallery(), len(lecture.stops)
    frames: list[str] = []
    limits = []
    for index, stop in enumerate(lecture.stops):
        of_stop = share(progress, index / count, (index + 1) / count)
        try:
            trace = trace_of(stop, of_stop)
        except InputError as error:
            error.facts["stop"] = index + 1
            raise
        maker = Frames(stop, trace, gallery, theme)
        moments = list(islice(_moments(lecture, index, trace), MOST_FRAMES + 1))
        counter = f"{index + 1} / {count}" if trace_of is _searched else ""
        for done, moment in enumerate(moments[:MOST_FRAMES]):
            of_stop(done / len(moments))
            frames.append(maker.html(stop, moment, counter))
        if len(moments) > MOST_FRAMES:
            text = tr(
                "The page goes on for at most {count} presses from one place, and then skips ahead.",
                count=grouped(MOST_FRAMES),
            )
            frames[-1] += f'<p class="limit">{escape(text)}</p>'
            limits = [text]
    path.write_bytes(_page(lecture.title or tr("Lecture"), frames, gallery, theme).encode(errors="replace"))
    return limits


def _page(title: str, frames: list[str], gallery: Gallery, theme: Theme) -> str:
    words = {"title": title, "back": tr("Step back"), "forward": tr("Step"), "fit": tr("Fit the whole tree")}
    words["no_script"] = tr("Open this file in a browser to step through it.")
    return Template(resource("replay", "page.html").read_text(encoding="utf-8")).substitute(
        {name: escape(text) for name, text in words.items()},
        language=language(),
        colours=";".join(f"--{name}:{colour.name()}" for name, colour in vars(theme).items()),
        classes=gallery.style(),
        gallery=gallery.definitions(),
        first=frames[0],
        last=len(frames) - 1,
        frames="\n".join(f"<template>{frame}</template>" for frame in frames),
    )
