"""The Examples menu. The problems are files in resources/examples; their words are in their kind's view."""

from dataclasses import replace
from typing import NamedTuple

from explorer.catalog import OPENING_KIND, VIEWS, view_of
from explorer.locations import resource
from search.files.native import ProblemFile, loads


class Example(NamedTuple):
    kind: str
    name: str
    title: str
    about: str
    """What to watch for."""

    def load(self) -> ProblemFile:
        text = resource("examples", f"{self.name}.json").read_text(encoding="utf-8")
        file = loads(text)
        return replace(
            file, problem=view_of(self.kind).worded_example(file.problem), title=self.title, about=self.about
        )


def examples() -> list[Example]:
    return [Example(kind, name, *words) for kind in VIEWS for name, words in view_of(kind).examples().items()]


def first_example(kind: str = OPENING_KIND) -> ProblemFile:
    return next(example for example in examples() if example.kind == kind).load()


def translated(file: ProblemFile, before: list[Example], after: list[Example]) -> ProblemFile:
    """`file`, in the new language if its words are an example's. The lists are `examples()` in the two languages."""
    for old, new in zip(before, after, strict=True):
        if (file.title, file.about) == (old.title, old.about):
            return replace(file, title=new.title, about=new.about)
    return file
